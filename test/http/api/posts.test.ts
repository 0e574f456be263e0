import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { audit } from '../../../src/audit/audit.ts';
import { gameWithCaster } from '../../support/casters.ts';
import { bareInstance, ROLL, rollUntil, takeSnapshots } from '../../support/instances.ts';
import { newGame, testDatabase } from '../../support/service.ts';

const database = await testDatabase();
let time = Date.parse('2030-05-05T12:00:00Z');
const now = () => new Date(time++);
const instance = (overrides) => bareInstance(database, { now, ...overrides });
const app = instance();
const REF = 'https://forum.example/t/7#p12';

async function table(made = newGame(app)) {
  const game = await made;
  const send = (text, more = {}, { token } = game.seats.Ana, through = app) =>
    through.request('POST', `${game.path}/posts`, { token, body: { ref: REF, text, ...more } });
  const bot = (more) => game.gm.send({ type: 'add-seat', name: `Bot ${time}`, role: 'bot', ...more });
  return { game, send, bot, last: async () => (await game.gm.state()).seq };
}

const outcomes = ({ body }) => body.results.map(({ receipt, problem }) => receipt?.entry.seq ?? problem.code);

describe('a post', () => {
  test('runs its commands in order, with its address, and gets one reply', async () => {
    const { game, send } = await table(gameWithCaster(app, 'defiant'));

    const { status, body } = await send('Up. [roll=Climb]2d6+3[/roll]\n\n/cast bolt at the ogre potential=2');

    expect(status).toBe(201);
    expect(body.results.map(({ line, receipt }) => [line, receipt.entry.command])).toMatchObject([
      [1, { type: 'roll', dice: '2d6+3', label: 'Climb', ref: REF }],
      [3, { type: 'cast', caster: 'c_3', targets: ['the ogre'], potential: 2, ref: REF }],
    ]);
    for (const format of ['text', 'markdown', 'bbcode', 'html']) {
      expect(body.reply[format]).toBe(await game.gm.snippet(4, format, [5]));
    }
  });

  test('takes the actions of a game’s rulebook as commands', async () => {
    const actions = {
      cast: { spell: true, inputs: { slot: { number: 1 }, quietly: { flag: false } } },
      shortRest: { inputs: { length: { choice: ['one hour', 'night'] }, pool: { dice: '1d6' } } },
      heal: { inputs: { by: { number: 'ask' } } },
    };
    const { game, send } = await table(newGame(app, 'custom', { rulebook: { name: 'Hedge', actions } }));
    await game.gm.send({ type: 'add-caster', name: 'Mira', seat: 'Ana', sheet: { spells: [{ name: 'Thorn Whip' }] } });
    const lines = ['/Cast thorn whip at the ogre slot=3 quietly=yes', '/short rest One Hour pool=2d6', '/do heal 2'];

    const { body } = await send(lines.join('\n'));

    expect(body.results.map(({ receipt, problem }) => receipt?.entry.command ?? problem)).toMatchObject([
      {
        type: 'do',
        caster: 'c_3',
        action: 'cast',
        with: { spell: 's_3', slot: 3, quietly: true },
        targets: ['the ogre'],
      },
      { type: 'do', action: 'shortRest', with: { length: 'one hour', pool: '2d6' } },
      { type: 'do', action: 'heal', with: { by: 2 } },
    ]);
    expect((await send(`/do ${lines.join('\n').slice(1)}\n/heal 2 at Mira`)).body.results).toMatchObject([
      ...Array(3).fill({ repeated: true }),
      { receipt: { entry: { command: { type: 'heal', amount: 2 } } } },
    ]);
    expect((await send('/csat', { id: 2 })).body.detail).toContain('Did you mean /cast?');
  });

  test('runs the spells of a bundled book', async () => {
    const { game, send } = await table(newGame(app, 'custom', { rulebook: '5e' }));
    const sheet = 'seat=Ana class=wizard level=5 spells=Fireball, Fire Bolt';
    const set = await send(`/add-caster Mira ${sheet}\n/add-spells Light caster=Mira\n/add-foe Wight`, {}, game.gm);
    expect(set.body.detail ?? outcomes(set)).toEqual([3, 4, 5]);

    const { body } = await send('/cast fireball at Wight\n/rest long');

    expect(body.results.map(({ receipt, problem }) => receipt?.entry.command.action ?? problem)).toEqual([
      'cast',
      'rest',
    ]);
  });

  test('with no command has no results', async () => {
    const { status, body } = await (await table()).send('/me waves');

    expect([status, body]).toEqual([200, { results: [], reply: { text: '', markdown: '', bbcode: '', html: '' } }]);
  });

  test('stops at a refusal, which is in its reply and can be mended', async () => {
    const { send } = await table();

    const refused = await send('[[1d6]]\n/harm 3 at Ghoul\n[[1d8]]');

    expect([refused.status, outcomes(refused)]).toEqual([201, [3, 'unknown-name']]);
    expect(refused.body.reply.text).toMatch(/^Entry 3: .*\n\nLine 2 was refused. There is no target called “Ghoul”/s);
    expect(outcomes(await send('[[1d6]]\n[[1d8]]'))).toEqual([3, 4]);
  });

  test('with a fault sends nothing', async () => {
    const { send, last } = await table();

    const { status, body } = await send('[[1d6]]\n/csat');

    expect([status, body.code, body.line, await last()]).toEqual([422, 'invalid-post', 2, 2]);
    expect(body.reply.text).toBe('Nothing was sent. Line 2: There is no command /csat. Did you mean /cast?\n');
  });

  test('answers the prompt that is open when its turn comes, and then does not say that it waits', async () => {
    const { game, send } = await table();

    const { body } = await send('/call d20 Spot seat=GM\n/answer roll\n/call d6 Hear seat=Bo', {}, game.gm);

    expect(body.results[1].receipt.entry.command.prompt).toBe('p_3');
    expect(body.reply.text.match(/^Waiting: .*/gm)).toEqual([expect.stringContaining('Hear')]);
  });

  test('may have 64 KB of any characters, and no more', async () => {
    const { send } = await table();
    const filled = (bytes) => `[[1d6]]${'\u0001'.repeat(bytes - 7)}`;

    expect([(await send(filled(65_537))).status, (await send(filled(65_536))).status]).toEqual([413, 201]);
  });

  test.each([
    [{ ref: undefined }, 'ref'],
    [{ ref: 'post 12' }, 'ref'],
    [{ editedAt: '2030-05-05 12:00' }, 'editedAt'],
    [{ text: 7 }, 'text'],
  ])('with %j names the field', async (more, field) => {
    const { body } = await (await table()).send('[[1d6]]', { id: null, as: '', ...more });

    expect(body.errors.map((error) => error.field)).toEqual([field]);
  });

  test('in a cached game is one read, and a put for each command', async () => {
    const { send } = await table();

    expect(await app.callsOf(() => send('[[1d6]] [[1d8]] [[1d4]]'))).toEqual([
      'Query',
      'PutItem',
      'PutItem',
      'PutItem',
    ]);
  });

  test('our own reply, posted back, runs nothing', async () => {
    const { game, send } = await table();
    const pieces = ['[[1d6]]', '[roll]1d6[/roll]', '/roll 1d6', '[/quote]', '</blockquote>', '[spoiler]', '[/spoiler]'];
    const words = (more) =>
      fc
        .array(fc.constantFrom(...pieces, '[', '[1d6]]', '\\', '`', ' ', ...more), { minLength: 1, maxLength: 4 })
        .map((parts) => `a${parts.join('')}`);
    let id = 0;
    const property = fc.asyncProperty(words([]), words(['\n', '\n\n', '\n/r d6\n']), async (label, note) => {
      const { entry } = await game.gm.send({ type: 'roll', dice: '2#2d6', label, note });
      const { body } = await send(`/harm 1 at ${label}`, { id: id++ });
      for (const [format, refusal] of Object.entries(body.reply)) {
        const back = await send(`${await game.gm.snippet(entry.seq, format)}\n${refusal}`, { id: id++ });
        expect(back.body.results, format).toEqual([]);
      }
    });

    await fc.assert(property, { seed: 1, numRuns: 40 });
  });
});

describe('the same post again', () => {
  test('with the commands that ran, in any prose, gives the same entries', async () => {
    const { game, send, last } = await table();
    const first = await send('[roll]2d6[/roll] [[1d20]]');
    await game.gm.send({ type: 'void', entry: 3 });

    const again = await send('Edited.\n/R 2D6\nAnd so: [dice]d20[/dice]');

    expect([again.status, await last()]).toEqual([200, 5]);
    expect(again.body.results).toMatchObject(
      first.body.results.map(({ receipt: { entry } }) => ({ receipt: { entry }, repeated: true })),
    );
  });

  test('with more after them runs the new ones', async () => {
    const { send } = await table();
    await send('[[1d6]]');

    const again = await send('[[1d6]] [[1d6]]');

    expect([again.status, outcomes(again)]).toEqual([201, [3, 4]]);
  });

  test.each(['[[1d6]] [[1d10]] [[1d4]]', '[[1d8]] [[1d6]]', '[[1d4]] [[1d6]] [[1d8]]', '[[1d6]]', 'Nothing.'])(
    'as %j is refused, and nothing runs',
    async (text) => {
      const { send, last } = await table();
      await send('[[1d6]] [[1d8]]');

      const { status, body } = await send(text);

      expect([status, body.code, body.entries, await last()]).toEqual([409, 'post-changed', [3, 4], 4]);
    },
  );

  test('gives post-stale to each command that has not run, if it was written before this round', async () => {
    const { game, send } = await table();
    const editedAt = now().toISOString();
    await send('[[1d6]]', { editedAt });
    const round = await game.gm.send({ type: 'next-round' });

    const stale = await send('[[1d6]] [[1d8]] [[1d4]]', { editedAt });

    expect([stale.status, outcomes(stale)]).toEqual([200, [3, 'post-stale', 'post-stale']]);
    expect(outcomes(await send('[[1d6]] [[1d8]]', { editedAt: now().toISOString() }))).toEqual([3, 5]);

    await game.gm.send({ type: 'void', entry: round.entry.seq, cascade: true });
    expect(outcomes(await send('[[1d6]]', { id: 2, editedAt }))).toEqual([7]);
  });

  test('is not made stale by a scene that it starts itself', async () => {
    const { game, send } = await table();

    const sent = await send('/start-scene encounter\n[[1d6]]', { editedAt: now().toISOString() }, game.gm);

    expect(outcomes(sent)).toEqual([3, 4]);
  });

  test('is known by its id when its address changes, and by its author whoever sends it', async () => {
    const { game, send, bot } = await table();
    const [one, other] = [await bot(), await bot()];
    await game.seats.Ana.send({ type: 'roll', dice: '1d6', ref: REF });

    const sent = [
      await send('[[1d6]]'),
      await send('[[1d6]]', { id: 12, as: 'ana' }, one),
      await send('[[1d6]]', { id: '12', as: 2, ref: `${REF}0` }, other),
      await send('[[1d6]]', { id: 12 }),
      await send('[[1d6]]', { id: 12 }, game.seats.Bo),
    ];

    expect(sent.flatMap(outcomes)).toEqual([6, 7, 7, 7, 8]);
  });

  test('after hundreds of entries, on an instance that has just started, gives the same entries', async () => {
    const { game, send } = await table();
    await send('[[1d6]] [[1d8]]');
    await rollUntil(game, 520);
    await takeSnapshots(database, game);

    expect(outcomes(await send('[[1d6]] [[1d8]]', {}, undefined, instance()))).toEqual([3, 4]);
  });

  test('from two instances at once runs each command once', async () => {
    const { game, send, last } = await table();
    const text = '[[1d4]] [[1d6]] [[1d8]] [[1d10]]';

    const [one, two] = await Promise.all([send(text), send(text, {}, undefined, instance()), game.gm.send(ROLL)]);

    expect([outcomes(two), await last()]).toEqual([outcomes(one), 7]);
  });

  test('in two versions at once runs only one of them', async () => {
    const { game, send } = await table();

    const both = await Promise.all([
      send('[[1d4]] [[1d6]]'),
      send('[[1d4]] [[1d8]] [[1d8]]', {}, undefined, instance()),
    ]);

    const [won, lost] = both.toSorted((a, b) => a.status - b.status);
    expect(lost.body.code).toBe('post-changed');
    expect((await game.gm.entries({ ref: REF })).records.map(({ entry }) => entry.seq)).toEqual(outcomes(won));
  });

  test.each(['before', 'after'])(
    'goes on from where it was, if its server died just %s its second put',
    async (when) => {
      const { send, last } = await table();
      const { ledger } = database.store;
      const died = {};
      const death = new Promise((resolve) => Object.assign(died, { resolve }));
      const append = async (game, item) => {
        if (item.seq === 3 || when === 'after') await ledger.append(game, item);
        if (item.seq === 3) return true;
        died.resolve();
        return new Promise(() => {});
      };
      send(
        '[[1d4]] [[1d6]] [[1d8]]',
        {},
        undefined,
        instance({ store: { ...database.store, ledger: { ...ledger, append } } }),
      );
      await death;

      const again = await send('[[1d4]] [[1d6]] [[1d8]]', {}, undefined, instance());

      expect([outcomes(again), await last()]).toEqual([[3, 4, 5], 5]);
      expect(again.body.results.map(({ repeated }) => repeated)).toEqual([true, when === 'after', false]);
    },
  );
});

describe('a bot with forGms', () => {
  const withBot = async () => {
    const made = await table();
    const seat = await made.bot({ forGms: true });
    return { ...made, seat, client: app.client.game(made.game.id, seat.token) };
  };

  test('runs a GM’s post, which no other bot can, and the game verifies', async () => {
    const { game, send, bot, seat, client } = await withBot();
    const text = '/add-foe Ghoul count=2\n/harm 3 at Ghoul 2\n/next-round\n/void 6';

    expect((await send(text, { as: 'GM' }, await bot())).body.code).toBe('not-a-player');
    expect(outcomes(await send(text, { as: 'GM' }, seat))).toEqual([5, 6, 7, 8]);
    expect((await game.gm.entry(7)).entry).toMatchObject({ seat: 1, via: seat.seat });
    expect((await client.me()).forGms).toBe(true);
    expect((await audit(await game.export())).verdict).toBe('verified');
  });

  test('seats a player', async () => {
    const { client } = await withBot();

    expect((await client.send({ type: 'add-seat', name: 'Cy', as: 1 })).joinLink).toMatch(/#seat5_/);
  });

  test.each([
    { type: 'add-seat', name: 'Cy', role: 'gm', as: 1 },
    { type: 'add-seat', name: 'Cy', role: 'bot', as: 1 },
    { type: 'reset-seat', seat: 'Ana', as: 1 },
    { type: 'remove-seat', seat: 'Ana', as: 1 },
    { type: 'reveal', entry: 4, as: 1 },
    { type: 'set-game', visibility: 'private', as: 1 },
    { type: 'next-round' },
    { type: 'next-round', as: 'Ana' },
  ])('cannot send %j', async (command) => {
    const { game, client } = await withBot();
    await game.gm.send({ type: 'secret-roll', dice: '1d20' });

    await expect(client.send(command)).rejects.toMatchObject({ status: 403, code: 'gm-only' });
  });

  test('is shown no secret and no hit points, even of what it sent', async () => {
    const { game, client } = await withBot();
    const sent = [
      await client.send({ type: 'secret-roll', dice: '1d20', label: 'Ambush', as: 1 }),
      await client.send({ type: 'secret-roll', dice: '1d20', label: 'Ambush', as: 'Ana' }),
      await client.send({ type: 'add-foe', name: 'Ghoul', hp: 987_123, as: 1 }),
      await client.post({ ref: REF, text: '/harm 1 at Ghoul', as: 1 }),
    ];
    const secrets = /Ambush|987123/g;

    expect(JSON.stringify([sent, await client.entries(), await client.state()]).match(secrets)).toBe(null);
    expect(JSON.stringify(await game.gm.entries()).match(secrets)).toEqual(['Ambush', 'Ambush', '987123']);
  });

  test('is all that forGms can make', async () => {
    const { game } = await table();

    await expect(game.gm.send({ type: 'add-seat', name: 'Cy', forGms: true })).rejects.toThrow('only for a bot');
  });
});
