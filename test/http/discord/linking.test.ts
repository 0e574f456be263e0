import { ChannelType, PermissionFlagsBits } from 'discord-api-types/v10';
import { expect, test } from 'vitest';
import { collect } from '../../../src/store/pages.ts';
import { discordTable, discordUser, joinLinkOf, newChannel, startDiscord, threadOf } from '../../support/discord.ts';
import { newGame, OPERATOR_KEY, testDatabase } from '../../support/service.ts';

const database = await testDatabase();
const service = startDiscord(database);
const someone = (channel = newChannel()) => discordUser({ service, channel });
const roll = (user) => user.slash('roll', { dice: 'd6' });
const refused = (words) => ({ private: true, text: expect.stringContaining(words) });
const rollsIn = async (user, game) => expect((await roll(user)).source).toContain(`/g/${game.id}/`);

test('a channel with no link says how to make one, and offers no choices', async () => {
  expect(await roll(someone())).toMatchObject(refused('/link'));
  expect(await someone().complete('cast', { caster: '' })).toEqual([]);
});

test.each([
  ['a join link', (game) => ({ link: joinLinkOf(game, game.gm) })],
  ['a join link as it is pasted', (game) => ({ link: ` Here: <${joinLinkOf(game, game.gm)}>. ` })],
  ['a join link in capitals', (game) => ({ link: joinLinkOf(game, game.gm).toUpperCase() })],
  ['a token and the game’s id', (game) => ({ link: game.gm.token, game: game.id })],
  ['a token and the game’s address', (game) => ({ link: game.gm.token, game: `https://example.com/g/${game.id}` })],
])('a GM links a channel and takes their seat with %s, which is not repeated', async (_, options) => {
  const game = await newGame(service);
  const gm = someone();

  const reply = await gm.slash('link', options(game));

  expect(reply).toMatchObject({ private: true, text: expect.stringContaining('“A test” is now played here') });
  expect(reply.raw.toLowerCase()).not.toContain(game.gm.token.slice(6));
  await rollsIn(gm, game);
});

test.each([
  ['a player’s link', (game) => ({ link: joinLinkOf(game, game.seats.Ana) }), 'Only a GM'],
  ['a link cut short', (game) => ({ link: joinLinkOf(game, game.gm).slice(0, -1) }), 'not valid'],
  ['a link with no token', (game) => ({ link: joinLinkOf(game, { token: '' }) }), 'whole join link'],
  ['a token alone', (game) => ({ link: game.gm.token }), 'what game'],
  ['a token in both boxes', (game) => ({ link: game.gm.token, game: game.gm.token }), 'address or its id'],
  ['the operator key', (game) => ({ link: OPERATOR_KEY, game: game.id }), 'whole join link'],
  ['an unknown game', (game) => ({ link: game.gm.token, game: '0'.repeat(32) }), 'no game'],
])('%s links nothing', async (_, options, words) => {
  const game = await newGame(service);
  const user = someone();

  const reply = await user.slash('link', options(game));

  expect(reply).toMatchObject(refused(words));
  expect(reply.raw).not.toMatch(/[0-9a-f]{30}|operator-key/);
  expect(await roll(user)).toMatchObject(refused('not linked'));
});

test('a player joins with a token in the channel, or with a join link in a direct message', async () => {
  const { game, channel, stranger } = await discordTable(service);
  const inPrivate = someone(newChannel({ type: ChannelType.DM }));

  expect(await stranger.slash('join', { link: game.seats.Ana.token })).toMatchObject(refused('You are Ana'));
  expect((await inPrivate.slash('join', { link: joinLinkOf(game, game.seats.Bo) })).text).toContain('not played in');

  expect((await roll(stranger)).text).toContain('Sent by Ana');
  expect((await roll(inPrivate.with({ channel }))).text).toContain('Sent by Bo');
});

test('a bot’s seat cannot be joined', async () => {
  const { game, stranger } = await discordTable(service);
  const { token } = await game.gm.send({ type: 'add-seat', name: 'Dicebot', role: 'bot' });

  expect(await stranger.slash('join', { link: token })).toMatchObject(refused('bot’s seat'));
});

test.each(['reset-seat', 'remove-seat'])('%s ends a link, even where the game is cached', async (type) => {
  const { game, Ana } = await discordTable(service);
  const elsewhere = Ana.with({ service: startDiscord(database) });
  await rollsIn(elsewhere, game);

  await game.gm.send({ type, seat: 'Ana' });

  expect(await roll(Ana)).toMatchObject(refused('/join'));
  expect(await roll(elsewhere)).toMatchObject(refused('/join'));
});

test('a new join link goes to the GM alone, and seats its player', async () => {
  const { gm, Ana } = await discordTable(service);

  const reply = await gm.slash('reset-seat', { seat: 'ana' });
  await Ana.slash('join', { link: /`(.*)`/.exec(reply.source)[1] });

  expect(reply.private).toBe(true);
  expect((await roll(Ana)).text).toContain('Sent by Ana');
});

test('users are kept under their game’s id, until they leave', async () => {
  const { game, gm, Ana, Bo } = await discordTable(service);

  await Bo.slash('leave');

  const rows = await collect(database.store.ops.list(game.id));
  expect(rows.map(({ name, value }) => [name, value])).toEqual([
    [`discord/user/${gm.id}`, { seat: 1, since: 0 }],
    [`discord/user/${Ana.id}`, { seat: 2, since: 1 }],
  ]);
  expect(await roll(Bo)).toMatchObject(refused('/join'));
});

test('a thread follows its channel, except while it has a link of its own', async () => {
  const { game, gm, channel } = await discordTable(service);
  const other = await newGame(service);
  const inThread = gm.with({ channel: threadOf(channel) });
  await rollsIn(inThread, game);
  expect(await inThread.slash('unlink')).toMatchObject(refused('no link of its own'));

  await inThread.slash('link', { link: joinLinkOf(other, other.gm) });
  await rollsIn(inThread, other);
  await rollsIn(gm, game);

  await inThread.slash('unlink');
  await rollsIn(inThread, game);
});

test('the parent of a channel that is no thread lends it no link', async () => {
  const { gm, channel } = await discordTable(service);

  expect(await roll(gm.with({ channel: newChannel({ parent_id: channel.id }) }))).toMatchObject(refused('not linked'));
});

test('only the game’s GM, or someone who manages the channel, can unlink it or link another game', async () => {
  const { game, gm, Ana, stranger } = await discordTable(service);
  const other = await newGame(service);
  const takeOver = { link: joinLinkOf(other, other.gm) };

  expect(await Ana.slash('unlink')).toMatchObject(refused('Only a GM'));
  expect(await stranger.slash('link', takeOver)).toMatchObject(refused('Only a GM'));
  await rollsIn(gm, game);

  await stranger.with({ permissions: String(PermissionFlagsBits.ManageChannels) }).slash('link', takeOver);
  await rollsIn(stranger, other);

  await stranger.slash('unlink');
  expect(await roll(stranger)).toMatchObject(refused('not linked'));
});

test('someone with no seat can read an unlisted game, and gets nothing of a private one', async () => {
  const look = async (visibility) => {
    const { stranger, addCaster, Ana } = await discordTable(service, 'spirit', { visibility });
    await addCaster('Mira', 'Ana');
    expect((await Ana.slash('sheet')).text).toContain('Mira');
    return {
      sheet: await stranger.slash('sheet', { caster: 'Mira', share: true }),
      replay: await stranger.slash('replay', { entry: 3 }),
      prompts: await stranger.slash('prompts'),
      choices: await stranger.complete('sheet', { caster: '' }),
      roll: await roll(stranger),
    };
  };
  const join = refused('/join');

  expect(await look('unlisted')).toMatchObject({
    sheet: { private: false, text: expect.stringContaining('Mira') },
    replay: refused('verifies'),
    choices: [{ name: 'Mira' }],
    roll: join,
  });
  expect(await look('private')).toMatchObject({ sheet: join, replay: join, prompts: join, choices: [], roll: join });
});
