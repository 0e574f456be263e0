import type { Sample } from '../../rules/contract.ts';

const emberMoth = {
  name: 'Ember Moth',
  kind: 'spell',
  nature: 'harmful',
  tradition: 'Lamplighters',
  effect: 'Up to [Dice] targets take [Sum] fire Damage.',
};

const updraft = { name: 'Updraft', kind: 'spell', nature: 'beneficial', effect: 'Fly for [Sum] rounds.' };

const ferryman = {
  name: 'Drowned Ferryman',
  kind: 'soul',
  power: 3,
  features: [
    { name: 'Undertow', nature: 'harmful' },
    { name: 'Safe Passage', nature: 'beneficial' },
  ],
};

const odile = { hpMax: 24, spellDice: 4, traditions: ['Lamplighters'] };
const wren = { hpMax: 18, spellDice: 2, clothes: true, facts: ['Never stays put'] };

export const sample: Sample = {
  name: 'The Toll at Heron Ford',
  players: ['Ana', 'Bo'],
  steps: [
    { command: { type: 'add-caster', name: 'Odile', seat: 'Ana', sheet: odile } },
    { command: { type: 'add-caster', name: 'Wren', seat: 'Bo', sheet: wren } },
    { command: { type: 'give-totem', caster: 'Odile', totem: emberMoth } },
    { command: { type: 'give-totem', caster: 'Wren', totem: updraft } },
    { command: { type: 'give-totem', caster: 'Odile', totem: ferryman } },
    { by: 'Bo', command: { type: 'propose-fact', caster: 'Wren', totem: 'Updraft', fact: 'Never stays put' } },
    { command: { type: 'start-scene', kind: 'encounter' } },
    { by: 'Ana', command: { type: 'cast', caster: 'Odile', totem: 'Ember Moth', dice: 3 } },
    { by: 'Bo', command: { type: 'cast', caster: 'Wren', totem: 'Updraft', dice: 2, targets: ['Wren'] } },
    { command: { type: 'next-round' } },
    { command: { type: 'change', casters: ['Wren'], by: { hp: -4 } } },
    { by: 'Ana', command: { type: 'move-totem', caster: 'Odile', totem: 'Drowned Ferryman', owner: 'Wren' } },
    { by: 'Bo', command: { type: 'cast', caster: 'Wren', totem: 'Drowned Ferryman', feature: 'Safe Passage' } },
    { command: { type: 'start-scene', kind: 'downtime' } },
    { command: { type: 'rest', length: 'day' } },
    { by: 'Bo', command: { type: 'recover', caster: 'Wren', hp: 5 } },
  ],
  answers: {
    vote: { choice: 'yes' },
    targets: { choice: 'choose', targets: ['Toll troll'] },
    describe: { choice: 'describe', text: 'A cloud of river midges' },
  },
};
