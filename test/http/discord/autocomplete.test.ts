import { expect, test } from 'vitest';
import { discordTable, startDiscord } from '../../support/discord.ts';
import { testDatabase } from '../../support/service.ts';

const service = startDiscord(await testDatabase());
const offered = async (user, command, values) => (await user.complete(command, values)).map(({ name }) => name);
const spells = (...names) => ({ spells: names.map((name) => ({ name, tier: 0, paradigm: 'Tide' })) });

const { Ana, Bo, gm, addCaster } = await discordTable(service, 'defiant');
await addCaster('Odile', 'Ana', spells('Dewlight', 'Undertow'));
await addCaster('Grub, the Elder', 'Bo', spells('Spark'));
await addCaster('Tamsin', 'Bo', spells('Spark', 'Squall'));

test('a player is offered their own casters, and a GM everyone', async () => {
  expect(await offered(Ana, 'cast', { caster: '' })).toEqual(['Odile']);
  expect(await offered(gm, 'cast', { caster: 'TAM' })).toEqual(['Tamsin', 'Odile', 'Grub, the Elder']);
});

test('spells are those of the caster named, or else of all that the user plays', async () => {
  expect(await offered(Ana, 'odds cast', { spell: 'und' })).toEqual(['Undertow', 'Dewlight']);
  expect(await offered(Bo, 'cast', { caster: 'grub, the elder', spell: '' })).toEqual(['Spark']);
  expect(await offered(Bo, 'cast', { spell: '' })).toEqual(['Spark', 'Squall']);
});

test('a spell that is chosen before its caster can be cast by either', async () => {
  const [{ value: spell }] = await Bo.complete('cast', { spell: 'spa' });

  for (const caster of ['Tamsin', 'Grub, the Elder']) {
    expect((await Bo.slash('cast', { spell, caster })).private).toBe(false);
  }
});

test('a list grows by a name at a time, and a new name is left as it is typed', async () => {
  expect(await offered(Ana, 'cast', { targets: 'Tamsin,' })).toEqual(['Tamsin, Odile', 'Tamsin, "Grub, the Elder"']);
  expect(await offered(Ana, 'cast', { targets: 'Rat, od' })).toEqual(['Rat, Odile', 'Rat, od']);
  expect(await offered(Ana, 'cast', { targets: 'Odile, Troll' })).toEqual(['Odile, Troll']);
});

test('an option of another ruleset offers nothing', async () => {
  expect(await offered(Ana, 'cast', { totem: '' })).toEqual([]);
  expect(await offered(Ana, 'bind', { spell: '' })).toEqual([]);
});

test('prompts are offered to whoever may answer them, and then their own options', async () => {
  await gm.slash('call', { seat: 'Ana', dice: 'd20', label: 'Notice' });

  const [prompt] = await Ana.complete('answer', { prompt: '' });

  expect(prompt.name).toContain('Notice');
  expect(await offered(Bo, 'answer', { prompt: '' })).toEqual([]);
  expect(await offered(Ana, 'answer', { prompt: prompt.value, choice: '' })).toEqual(['pass', 'roll']);
});

test('totems, their Features and the lengths of a rest are those of the linked game', async () => {
  const table = await discordTable(service, 'totem');
  await table.addCaster('Wren', 'Ana');
  const totem = { name: 'Ferryman', kind: 'soul', power: 1, features: [{ name: 'Safe Passage', nature: 'other' }] };
  await table.game.gm.send({ type: 'give-totem', caster: 'Wren', totem });

  const [ferryman] = await table.Ana.complete('cast', { totem: 'f' });

  expect(ferryman.name).toBe('Ferryman');
  expect(await offered(table.Ana, 'cast', { totem: ferryman.value, feature: '' })).toEqual(['Safe Passage']);
  expect(await offered(table.Ana, 'rest', { length: '' })).toEqual(['night', 'day']);
});

test('half a character is not offered back', async () => {
  expect(await offered(Ana, 'cast', { targets: 'Troll \ud83d' })).toEqual([]);
});
