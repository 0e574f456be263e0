import type { Sample } from '../../rules/contract.ts';

const cinderLash = {
  name: 'Cinder Lash',
  tier: 2,
  paradigm: 'Flame',
  description: 'A rope of sparks uncoils from the hand.',
  effects: 'Burns one foe within ten paces.',
  higherTierEffects: 'One more foe for each tier above 2.',
};

const odile = { magic: 2, paradigm: 'Flame', potentialPerTurn: 2, focus: true };

const tamsin = {
  magic: 3,
  paradigm: 'Tide',
  spells: [
    { name: 'Dewlight', tier: 0, paradigm: 'Tide' },
    { name: 'Undertow', tier: 3, paradigm: 'Tide' },
  ],
};

/** Odile saves Potential to cast above her Magic; Tamsin, who has no Focus, takes what the dice give. */
export const sample: Sample = {
  name: 'The Drowned Belfry',
  players: ['Ana', 'Bo'],
  houseRules: { restHeals: 1, woundLimit: 8 },
  steps: [
    { command: { type: 'add-caster', name: 'Odile', seat: 'Ana', sheet: odile } },
    { command: { type: 'add-caster', name: 'Tamsin', seat: 'Bo', sheet: tamsin } },
    { by: 'Ana', command: { type: 'learn', caster: 'Odile', spell: cinderLash } },
    { by: 'Ana', command: { type: 'rename-spell', caster: 'Odile', spell: 'Cinder Lash', name: 'Last Warning' } },
    { command: { type: 'learn', caster: 'Tamsin', spell: { name: 'Spark', tier: 0, paradigm: 'Flame' }, grant: true } },
    { by: 'Bo', command: { type: 'cast', caster: 'Tamsin', spell: 'Dewlight' } },
    { by: 'Bo', command: { type: 'cast', caster: 'Tamsin', spell: 'Spark', targets: ['a wet lantern'] } },
    { command: { type: 'start-scene', kind: 'encounter' } },
    { command: { type: 'add-foe', name: 'Bell warden', hp: 12 } },
    { command: { type: 'add-foe', name: 'Eel', count: 2, hp: 4 } },
    { command: { type: 'initiative', dice: '1d6' } },
    { by: 'Ana', command: { type: 'invoke', caster: 'Odile' } },
    { by: 'Ana', command: { type: 'end-turn', caster: 'Odile' } },
    {
      by: 'Bo',
      command: { type: 'cast', caster: 'Tamsin', spell: 'Undertow', targets: ['Eel 1'] },
      meant: { targets: ['Bell warden'] },
    },
    { command: { type: 'harm', targets: ['Bell warden'], amount: 5, label: 'Undertow' } },
    { command: { type: 'harm', targets: ['Tamsin'], dice: '1d6', label: 'Eel bite' } },
    { command: { type: 'next-round' } },
    {
      by: 'Ana',
      command: {
        type: 'cast',
        caster: 'Odile',
        spell: 'Last Warning',
        tier: 3,
        potential: 4,
        targets: ['Eel 1', 'Eel 2'],
      },
    },
    { by: 'Ana', command: { type: 'harm', targets: ['Eel 1', 'Eel 2'], dice: '1d6+3', label: 'Last Warning' } },
    { by: 'Bo', command: { type: 'cast', caster: 'Tamsin', spell: 'Undertow', tier: 4, targets: ['Bell warden'] } },
    { command: { type: 'harm', targets: ['Bell warden'], amount: 7, label: 'Undertow' } },
    { command: { type: 'remove-foe', foes: ['Bell warden', 'Eel 1', 'Eel 2'] } },
    { command: { type: 'start-scene', kind: 'downtime' } },
    { by: 'Bo', command: { type: 'recover', caster: 'Tamsin', wounds: 2 } },
    { command: { type: 'rest' } },
  ],
  answers: {},
};
