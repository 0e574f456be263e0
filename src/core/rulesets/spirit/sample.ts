import type { Sample } from '../../rules/contract.ts';

const firebolt = { name: 'Firebolt', school: 'Fire', might: 4, range: 1, area: 0, duration: 0 };
const fireball = { name: 'Fireball', school: 'Fire', might: 3, range: 1, area: 1, duration: 0 };

/**
 * A Source ability of 7 cannot botch Complexity 5, and each pool covers its casts at double cost. Nobody gives up a
 * round of casting or can lose all their Body, so every step is accepted whatever the dice do. The hound always falls.
 */
export const sample: Sample = {
  name: 'The Toll Bridge',
  players: ['Ana', 'Bo'],
  steps: [
    {
      command: {
        type: 'add-caster',
        name: 'Mira',
        seat: 'Ana',
        sheet: { source: 'wizardry', sourceAbility: 7, schools: { Fire: 3 }, abjuration: 3, spirit: 24, body: 30 },
      },
    },
    {
      command: {
        type: 'add-caster',
        name: 'Tobin',
        seat: 'Bo',
        sheet: { source: 'religion', sourceAbility: 7, schools: { Fire: 4 }, abjuration: 4, spirit: 14, body: 20 },
      },
    },
    {
      by: 'Ana',
      command: { type: 'research', caster: 'Mira', spell: { ...firebolt, description: 'A dart of flame at one foe.' } },
    },
    {
      by: 'Bo',
      command: { type: 'research', caster: 'Tobin', spell: { ...fireball, description: 'A burst that fills a yard.' } },
    },
    { command: { type: 'start-scene', kind: 'encounter', note: 'Hexer and a hound bar the bridge.' } },
    { command: { type: 'add-foe', name: 'Hexer', hp: 30, defence: 2 } },
    { command: { type: 'add-foe', name: 'Hound', hp: 7, defence: 1 } },
    { command: { type: 'initiative', dice: '2d6', bonuses: { Hound: 2 } } },
    { by: 'Ana', command: { type: 'bind', caster: 'Mira', spell: 'Firebolt' } },
    { by: 'Ana', command: { type: 'cast', caster: 'Mira', targets: ['Hound'] }, meant: { targets: ['Hexer'] } },
    { by: 'Ana', command: { type: 'end-turn', caster: 'Mira', note: 'We will not be paying.' } },
    { by: 'Bo', command: { type: 'bind', caster: 'Tobin', spell: 'Fireball' } },
    { by: 'Bo', command: { type: 'cast', caster: 'Tobin', targets: ['Hexer', 'Hound'] } },
    { command: { type: 'foe-spell', name: 'Withering Hex', might: 3, targets: ['Tobin'] } },
    { command: { type: 'tag', targets: ['Tobin'], tag: 'Hexed', rounds: 2 } },
    { command: { type: 'next-round' } },
    { by: 'Bo', command: { type: 'harm', targets: ['Hound'], dice: '1d6+6', label: 'Mace' } },
    { by: 'Ana', command: { type: 'cast', caster: 'Mira', targets: ['Hexer'] } },
    { command: { type: 'remove-foe', foes: ['Hexer', 'Hound'], note: 'Hexer flees along the river.' } },
    { command: { type: 'start-scene', kind: 'adventure' } },
    { by: 'Ana', command: { type: 'rest', length: 'four-hours' } },
    { by: 'Bo', command: { type: 'recover', caster: 'Tobin', by: 'service', note: 'Tobin rebuilds the shrine.' } },
    { command: { type: 'rest', casters: ['Mira', 'Tobin'], length: 'night' } },
  ],
  answers: { abjure: { choice: 'roll' }, 'evocation-sacrifice': { choice: 'halve' } },
};
