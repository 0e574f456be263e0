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

const odile = { hpMax: 60, spellDice: 4, traditions: ['Lamplighters'] };
const wren = { hpMax: 40, spellDice: 2, clothes: true, facts: ['Never stays put'] };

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
    { command: { type: 'add-foe', name: 'Toll troll', hp: 14 } },
    { command: { type: 'initiative', order: ['Odile', 'Wren', 'Toll troll'] } },
    { by: 'Ana', command: { type: 'cast', caster: 'Odile', totem: 'Ember Moth', dice: 3 } },
    {
      by: 'Bo',
      command: { type: 'cast', caster: 'Wren', totem: 'Updraft', dice: 2, targets: ['Odile'] },
      meant: { targets: ['Wren'] },
    },
    { by: 'Ana', command: { type: 'harm', targets: ['Toll troll'], amount: 8, label: 'Ember Moth' } },
    { command: { type: 'next-round' } },
    { command: { type: 'harm', targets: ['Wren'], amount: 4, label: 'A thrown stone' } },
    { by: 'Ana', command: { type: 'move-totem', caster: 'Odile', totem: 'Drowned Ferryman', owner: 'Wren' } },
    { by: 'Bo', command: { type: 'cast', caster: 'Wren', totem: 'Drowned Ferryman', feature: 'Safe Passage' } },
    { by: 'Ana', command: { type: 'harm', targets: ['Toll troll'], dice: '2d6+4', label: 'Boathook' } },
    { command: { type: 'remove-foe', foes: ['Toll troll'] } },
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
