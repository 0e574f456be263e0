import { describe, expect, test } from 'vitest';
import { audit } from '../../src/audit/audit.ts';
import { parseExport } from '../../src/audit/read-export.ts';
import { gameWithCaster, RULESET_IDS } from '../support/casters.ts';
import { bareInstance, post } from '../support/instances.ts';
import { newGame, testDatabase } from '../support/service.ts';

/** Faults that players have met in other tools. */

const database = await testDatabase();
const [one, two] = [bareInstance(database), bareInstance(database)];
const sheetOf = async (game, index = 0) => (await game.gm.state()).casters[index].sheet;
const castsIn = async (game) => (await game.gm.entries({ type: 'cast' })).records;
const NAME = 'Zoë "Ash" 火🔥';

test('after four hours of rest only the wizard recovers, and the entry shows before and after', async () => {
  const game = await newGame(one, 'spirit');
  for (const source of ['wizardry', 'sorcery']) {
    await game.gm.send({ type: 'add-caster', name: source, sheet: { source, spirit: 1, spiritMax: 30 } });
  }

  const { entry, text } = await game.gm.send({ type: 'rest', length: 'four-hours' });

  const [[, first], [, second], ...more] = entry.roll.dice;
  const after = 1 + first + second + 3;
  expect([(await sheetOf(game)).spirit, (await sheetOf(game, 1)).spirit, more]).toEqual([after, 1, []]);
  expect(text).toContain(`Spirit 1 → ${after}`);
});

describe.each(RULESET_IDS)('in %s', (ruleset) => {
  test('a cast that cannot be paid names the shortfall, and spends, rolls, stores and sends nothing', async () => {
    const game = await gameWithCaster(one, ruleset);
    await game.gm.send({ type: 'adjust', caster: 'Mira', set: { [game.pool]: 1 } });
    const [before, woken] = [await game.gm.state(), one.woken.length];

    const { status, body } = await post(one, game, game.seats.Ana.token, game.cast);

    expect([status, body.code]).toEqual([409, `not-enough-${game.pool}`]);
    expect(body.detail).toMatch(new RegExp(`Mira has 1 .* ${game.cost}\\b`));
    expect([await game.gm.state(), one.woken.length]).toEqual([before, woken]);
    expect((await game.seats.Ana.send({ type: 'roll', dice: 'd6' })).entry.roll.n).toBe(0);
  });

  test('of two casts at once with resources for one, one is accepted', async () => {
    const game = await gameWithCaster(one, ruleset);

    const both = await Promise.all([one, two].map((instance) => post(instance, game, game.seats.Ana.token, game.cast)));

    expect(both.map(({ status }) => status).sort()).toEqual([201, 409]);
    expect(await castsIn(game)).toHaveLength(1);
    expect((await sheetOf(game))[game.pool]).toBeGreaterThanOrEqual(0);
  });

  test('the same idempotency key at once, and again later, gives one entry and the same dice', async () => {
    const game = await gameWithCaster(one, ruleset);
    const cast = (instance) => post(instance, game, game.seats.Ana.token, game.cast, { 'Idempotency-Key': 'post-7' });

    const answers = [...(await Promise.all([one, two, one].map(cast))), await cast(bareInstance(database))];

    const [{ entry }, ...more] = await castsIn(game);
    expect([entry.roll.dice.length > 0, more]).toEqual([true, []]);
    expect(answers.map(({ status, body }) => [status, body.entry])).toEqual(Array(4).fill([201, entry]));
  });

  test('an export with emoji and accents verifies, also re-indented, and not with a die changed', async () => {
    const game = await gameWithCaster(one, ruleset, { spell: NAME });
    const { entry } = await game.seats.Ana.send({ ...game.cast, note: 'Voilà 🎲 e\u0301' });
    await game.gm.send({ type: 'roll', dice: 'd6', label: NAME });
    const exported = await game.export();
    const verdict = (indent) => audit(parseExport(Buffer.from(JSON.stringify(exported, null, indent))).data);

    expect([(await verdict(0)).verdict, (await verdict('\t')).verdict]).toEqual(['verified', 'verified']);
    const [die] = exported.records[entry.seq].entry.roll.dice;
    die[1] = (die[1] % die[0]) + 1;
    expect(await verdict(0)).toMatchObject({ verdict: 'tampered', seq: entry.seq });
  });

  test("tasha’s bolt is Tasha's Bolt, and a caster’s name comes back unchanged", async () => {
    const game = await gameWithCaster(one, ruleset, { spell: "Tasha's Bolt" });
    const retyped = (command) => JSON.parse(JSON.stringify(command).replace("Tasha's Bolt", 'tasha’s bolt'));
    for (const command of game.ready) await game.gm.send(retyped(command));

    expect((await game.seats.Ana.send(retyped(game.cast))).text).toContain("Tasha's Bolt");
    expect((await game.gm.send({ type: 'add-caster', name: NAME })).text).toContain(NAME);
    expect((await two.client.game(game.id).state()).casters[1].name).toBe(NAME);
  });

  test('a token that is reset through one process is refused at another that has the game cached', async () => {
    const game = await gameWithCaster(one, ruleset);
    await two.request('GET', game.path);
    const { token } = await game.gm.send({ type: 'reset-seat', seat: 'Ana' });

    expect((await post(two, game, game.seats.Ana.token, game.cast)).status).toBe(401);
    expect(await castsIn(game)).toEqual([]);
    expect((await post(two, game, token, game.cast)).status).toBe(201);
  });

  test('9999999d999999999 is a 422', async () => {
    const game = await newGame(one, ruleset, { players: [] });

    expect((await post(one, game, game.gm.token, { type: 'roll', dice: '9999999d999999999' })).status).toBe(422);
  });
});

// Every cast of a totem rolls.
test.each([
  ['spirit', { result: 2 }],
  ['defiant', { potential: 3 }],
])('in %s, a cast that rolls no dice is there after a restart', async (ruleset, fields) => {
  const game = await gameWithCaster(one, ruleset);
  const { entry } = await game.gm.send({ ...game.cast, ...fields });

  expect(entry.roll).toBeUndefined();
  expect((await bareInstance(database).client.game(game.id).entry(entry.seq)).entry).toEqual(entry);
});

describe('0 is 0, and not missing', () => {
  test.each([
    ['spirit', { sourceAbility: 0, spirit: 0, spiritMax: 0, momentum: 0, body: 0, schools: { Fire: 0 } }],
    ['totem', { hp: 0, spellDice: 0 }],
    ['defiant', { magic: 0, potential: 0, potentialPerTurn: 2 }],
  ])('on a %s sheet', async (ruleset, sheet) => {
    const game = await newGame(one, ruleset);
    await game.gm.send({ type: 'add-caster', name: 'Nil', sheet });

    expect(await sheetOf(game)).toMatchObject(sheet);
  });

  test('as a Might', async () => {
    const spells = [{ name: 'Bolt', school: 'Fire', might: 0, range: 1, area: 0, duration: 0 }];
    const game = await gameWithCaster(one, 'spirit', { sheet: { spells } });

    const { entry } = await game.gm.send({ ...game.cast, result: 3 });

    expect([entry.events.find(({ type }) => type === 'struck').might, (await sheetOf(game)).spirit]).toEqual([0, 6]);
  });

  test('as a result, which is a Botch', async () => {
    const game = await gameWithCaster(one, 'spirit');

    const { entry, text } = await game.gm.send({ ...game.cast, result: 0 });

    expect([entry.roll, text]).toEqual([undefined, expect.stringContaining('Botch')]);
  });

  test('as a Power', async () => {
    const totems = [{ name: 'Bolt', kind: 'soul', power: 0, features: [{ name: 'Bite', nature: 'harmful' }] }];
    const game = await gameWithCaster(one, 'totem', { sheet: { totems } });

    await game.seats.Ana.send(game.cast);

    expect((await sheetOf(game)).hp).toBe(10);
  });

  test('as a tier, which is below a spell of tier 3', async () => {
    const game = await gameWithCaster(one, 'defiant');

    expect((await post(one, game, game.gm.token, { ...game.cast, tier: 0 })).body.code).toBe('tier-too-low');
  });
});
