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
  houseRules: { restHeals: 1, woundLimit: 6 },
  steps: [
    { command: { type: 'add-caster', name: 'Odile', seat: 'Ana', sheet: odile } },
    { command: { type: 'add-caster', name: 'Tamsin', seat: 'Bo', sheet: tamsin } },
    { by: 'Ana', command: { type: 'learn', caster: 'Odile', spell: cinderLash } },
    { by: 'Ana', command: { type: 'rename-spell', caster: 'Odile', spell: 'Cinder Lash', name: 'Last Warning' } },
    { command: { type: 'learn', caster: 'Tamsin', spell: { name: 'Spark', tier: 0, paradigm: 'Flame' }, grant: true } },
    { by: 'Bo', command: { type: 'cast', caster: 'Tamsin', spell: 'Dewlight' } },
    { by: 'Bo', command: { type: 'cast', caster: 'Tamsin', spell: 'Spark', targets: ['a wet lantern'] } },
    { command: { type: 'start-scene', kind: 'encounter' } },
    { by: 'Ana', command: { type: 'invoke', caster: 'Odile' } },
    { by: 'Ana', command: { type: 'end-turn', caster: 'Odile' } },
    { by: 'Bo', command: { type: 'cast', caster: 'Tamsin', spell: 'Undertow', targets: ['the bell warden'] } },
    { command: { type: 'next-round' } },
    {
      by: 'Ana',
      command: {
        type: 'cast',
        caster: 'Odile',
        spell: 'Last Warning',
        tier: 3,
        potential: 4,
        targets: ['the bell warden', 'its hound'],
      },
    },
    { by: 'Bo', command: { type: 'cast', caster: 'Tamsin', spell: 'Undertow', tier: 4, targets: ['the bell warden'] } },
    { command: { type: 'start-scene', kind: 'downtime' } },
    { by: 'Bo', command: { type: 'recover', caster: 'Tamsin', wounds: 2 } },
    { command: { type: 'rest' } },
  ],
  answers: {},
};
