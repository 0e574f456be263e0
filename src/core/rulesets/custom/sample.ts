import type { Sample } from '../../rules/contract.ts';

const mira = { class: 'wizard', level: 5, ability: 16, spells: ['Fire Bolt', 'Fireball', 'Scorching Ray'] };
const tobin = { class: 'cleric', level: 4, ability: 15, constitution: 14, spells: ['Bless', 'Guiding Bolt'] };

const does = (
  by: string,
  caster: string,
  action: string,
  inputs: object,
  ...targets: string[]
): Sample['steps'][number] => ({
  by,
  command: { type: 'do', caster, action, with: inputs, targets },
});

/** A wizard and a cleric of the fifth edition spend their slots on a wight and its rats, and sleep it off. */
export const sample: Sample = {
  name: 'The Barrow Door',
  rulebook: '5e',
  players: ['Ana', 'Bo'],
  steps: [
    { command: { type: 'add-caster', name: 'Mira', seat: 'Ana', sheet: mira } },
    { command: { type: 'add-caster', name: 'Tobin', seat: 'Bo', sheet: tobin } },
    { by: 'Bo', command: { type: 'add-spells', caster: 'Tobin', spells: ['Cure Wounds'] } },
    { command: { type: 'start-scene', kind: 'encounter' } },
    { command: { type: 'add-foe', name: 'Giant rat', count: 2, hp: 7, defence: 12 } },
    { command: { type: 'add-foe', name: 'Wight', hp: 45, defence: 14 } },
    { command: { type: 'initiative', dice: '1d20' } },
    does('Ana', 'Mira', 'cast', { spell: 'Fireball' }, 'Giant rat 1', 'Giant rat 2'),
    does('Bo', 'Tobin', 'cast', { spell: 'Bless' }, 'Mira', 'Tobin'),
    { command: { type: 'harm', targets: ['Tobin'], dice: '1d8+2', label: 'Longsword' } },
    does('Bo', 'Tobin', 'concentrate', { taken: 7 }),
    { command: { type: 'next-round' } },
    { ...does('Ana', 'Mira', 'cast', { spell: 'Fire Bolt' }, 'Giant rat 1'), meant: { targets: ['Wight'] } },
    does('Bo', 'Tobin', 'cast', { spell: 'Cure Wounds', slot: 2 }, 'Tobin'),
    { command: { type: 'next-round' } },
    does('Ana', 'Mira', 'cast', { spell: 'Scorching Ray', slot: 3 }, 'Wight'),
    does('Bo', 'Tobin', 'cast', { spell: 'Guiding Bolt', edge: 'advantage' }, 'Wight'),
    { command: { type: 'remove-foe', foes: ['Giant rat 1', 'Giant rat 2', 'Wight'] } },
    { command: { type: 'start-scene', kind: 'downtime' } },
    does('Ana', 'Mira', 'rest', { length: 'long' }),
    does('Bo', 'Tobin', 'rest', { length: 'long' }),
  ],
  answers: {},
};
