import type { Sample } from '../../rules/contract.ts';

const firebolt = { name: 'Firebolt', school: 'Fire', might: 4, range: 1, area: 0, duration: 0 };
const fireball = { name: 'Fireball', school: 'Fire', might: 3, range: 1, area: 1, duration: 0 };

/**
 * A Source ability of 7 cannot botch Complexity 5, and each pool covers its casts at double cost. Nobody gives up a
 * round of casting, so every step is accepted whatever the dice do.
 */
export const sample: Sample = {
  name: 'The Toll Bridge',
  players: ['Ana', 'Bo'],
  houseRules: { momentumPerRound: 1 },
  steps: [
    {
      command: {
        type: 'add-caster',
        name: 'Mira',
        seat: 'Ana',
        sheet: { source: 'wizardry', sourceAbility: 7, schools: { Fire: 3 }, abjuration: 3, spirit: 24, momentum: 0 },
      },
    },
    {
      command: {
        type: 'add-caster',
        name: 'Tobin',
        seat: 'Bo',
        sheet: { source: 'religion', sourceAbility: 7, schools: { Fire: 4 }, abjuration: 4, spirit: 14, momentum: 0 },
      },
    },
    { command: { type: 'add-caster', name: 'Hexer', sheet: { source: 'sorcery', abjuration: 2 } } },
    {
      by: 'Ana',
      command: { type: 'research', caster: 'Mira', spell: { ...firebolt, description: 'A dart of flame at one foe.' } },
    },
    {
      by: 'Bo',
      command: { type: 'research', caster: 'Tobin', spell: { ...fireball, description: 'A burst that fills a yard.' } },
    },
    { command: { type: 'start-scene', kind: 'encounter', note: 'Hexer and a hound bar the bridge.' } },
    { by: 'Ana', command: { type: 'bind', caster: 'Mira', spell: 'Firebolt' } },
    { by: 'Ana', command: { type: 'cast', caster: 'Mira', targets: ['Hexer'], note: 'We will not be paying.' } },
    { by: 'Bo', command: { type: 'bind', caster: 'Tobin', spell: 'Fireball' } },
    { by: 'Bo', command: { type: 'cast', caster: 'Tobin', targets: ['Hexer', { name: 'Hound', abjuration: 1 }] } },
    { command: { type: 'next-round' } },
    { by: 'Ana', command: { type: 'cast', caster: 'Mira', targets: ['Hexer'] } },
    { command: { type: 'start-scene', kind: 'adventure', note: 'Hexer flees along the river.' } },
    { by: 'Ana', command: { type: 'rest', length: 'four-hours' } },
    { by: 'Bo', command: { type: 'recover', caster: 'Tobin', by: 'service', note: 'Tobin rebuilds the shrine.' } },
    { command: { type: 'rest', casters: ['Mira', 'Tobin'], length: 'night' } },
  ],
  answers: { abjure: { choice: 'roll' }, 'evocation-sacrifice': { choice: 'halve' } },
};
