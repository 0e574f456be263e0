import { newGame } from './service.ts';

/** In each ruleset: a sheet that can cast Bolt at once, what readies it, and the button that casts it. */
export const FIGHTERS = {
  spirit: {
    sheet: {
      spirit: 40,
      body: 30,
      schools: { Fire: 6 },
      spells: [
        { name: 'Bolt', school: 'Fire', might: 2, range: 1, area: 0, duration: 0 },
        { name: 'Wall of Whispering Cinders', school: 'Fire', might: 3, range: 1, area: 1, duration: 1 },
      ],
    },
    ready: [
      { type: 'bind', caster: 'Mira', spell: 'Bolt', result: 2 },
      { type: 'standing-order', caster: 'Mira', kind: 'evocation-sacrifice', choice: 'halve' },
      { type: 'standing-order', caster: 'Mira', kind: 'abjure', choice: 'decline' },
    ],
    button: 'Cast Bolt',
    life: 'body',
  },
  totem: {
    sheet: {
      hp: 30,
      traditions: ['Lamplighters'],
      totems: [
        { name: 'Bolt', kind: 'spell', nature: 'harmful', tradition: 'Lamplighters' },
        { name: 'Wolf', kind: 'soul', power: 2, features: [{ name: 'Bite', nature: 'harmful' }] },
      ],
    },
    ready: [],
    button: 'Cast Bolt · Dice 1',
    life: 'hp',
  },
  defiant: {
    sheet: { hp: 30, magic: 3, paradigm: 'Fire', spells: [{ name: 'Bolt', tier: 1, paradigm: 'Fire' }] },
    ready: [],
    button: 'Cast Bolt',
    life: 'hp',
  },
};

/** Round 1 of Ana's Mira, and Bo's Tobin and Wren, against three ghouls. `ids` are by name. */
export async function fightOn(service, ruleset, settings) {
  const { sheet, ready } = FIGHTERS[ruleset];
  const game = await newGame(service, ruleset, settings);
  for (const [name, seat] of Object.entries({ Mira: 'Ana', Tobin: 'Bo', Wren: 'Bo' })) {
    await game.gm.send({ type: 'add-caster', name, seat, sheet });
  }
  await game.gm.send({ type: 'start-scene', kind: 'encounter' });
  await game.gm.send({ type: 'add-foe', name: 'Ghoul', count: 3, hp: [7, 731, 937] });
  await game.gm.send({ type: 'initiative', order: ['Mira', 'Ghoul 1', 'Tobin', 'Ghoul 2', 'Ghoul 3', 'Wren'] });
  for (const command of ready) await game.gm.send(command);
  const { casters, foes } = await game.gm.state();
  return { ...game, ids: Object.fromEntries([...casters, ...foes].map(({ id, name }) => [name, id])) };
}
