import { PutItemCommand } from '@aws-sdk/client-dynamodb';
import { describe, expect, onTestFinished, test } from 'vitest';
import { audit } from '../../src/audit/audit.ts';
import { exportGame } from '../../src/client/export.ts';
import { luckProjector } from '../../src/jobs/luck/projector.ts';
import { load } from '../../src/ledger/load.ts';
import { readSnapshot, writeSnapshot } from '../../src/ledger/snapshots.ts';
import { collect } from '../../src/store/pages.ts';
import { release1, stoppedInAFight } from '../golden/edition-1.ts';
import { FROZEN, mapBytes } from '../golden/releases.ts';
import { openDatabase } from '../support/databases.ts';
import { bareInstance, post, ROLL, rollUntil, takeSnapshots } from '../support/instances.ts';
import { newGame } from '../support/service.ts';

async function emptyDatabase(adapter) {
  const database = await openDatabase(adapter);
  onTestFinished(database.close);
  return database;
}

describe('a server of release 1.0.0 that was stopped in a fight', () => {
  const { id, tokens, link, sealed, state, tables } = stoppedInAFight();

  async function upgraded() {
    const database = await emptyDatabase('dynamodb');
    for (const [TableName, items] of Object.entries(tables)) {
      const all = mapBytes(items, (text) => Buffer.from(text, 'base64'));
      for (const Item of all) await database.client.send(new PutItemCommand({ TableName, Item }));
    }
    const app = bareInstance(database, { masterKey: FROZEN.masterKey });
    const [gm, ana, bo] = [1, 2, 3].map((seat) => app.client.game(id, tokens[seat]));
    return { database, gm, ana, bo };
  }

  test('shows its game as it was, lifted', async () => {
    const { gm } = await upgraded();
    const prompts = state.prompts.map(({ text, input, ...prompt }) => prompt);

    for (const at of [undefined, 63]) {
      const shown = await gm.state(at);
      expect(shown).toMatchObject({ ...state, prompts });
      expect(shown.houseRules).toMatchObject({ momentumPerRound: 0, actionsPerRound: 1, applyHarm: 'never' });
    }
    expect((await gm.state(10)).casters[0].sheet).toMatchObject({ binds: 0, casts: 0 });
  });

  test('plays on: each prompt is answered, the sealed roll revealed, and the round ended', async () => {
    const { gm, ana, bo } = await upgraded();
    const answer = async (seat, prompt, choice) => (await seat.send({ type: 'answer', prompt, choice })).entry;

    await answer(bo, 'p_61', 'pay-double');
    const recovery = await answer(gm, 'p_59', 'yes');
    const abjured = await answer(ana, 'p_60', 'roll');
    const called = await answer(ana, 'p_62', 'roll');
    const revealed = (await gm.send({ type: 'reveal', entry: 63 })).entry;
    await gm.send({ type: 'next-round', settle: true });

    expect([recovery, abjured, called, revealed].map(({ v }) => v)).toEqual([2, 2, 2, 2]);
    expect(recovery.events.map(({ type }) => type)).toContain('recovered');
    const rolled = called.events.find(({ type }) => type === 'rolled');
    expect(rolled.total, '3d6<=4').toBe(called.roll.dice.filter(([, face]) => face <= 4).length);
    expect(revealed.events).toMatchObject([{ command: sealed.command, dice: sealed.dice, total: sealed.total }]);
    expect((await gm.state()).scene.round).toBe(2);
    const file = await exportGame(gm);
    expect(await audit(file, { links: [link] })).toMatchObject({
      verdict: 'verified',
      editions: [
        { v: 1, seq: 0 },
        { v: 2, seq: 64 },
      ],
    });
    expect(await release1.audit(file, { links: [link] })).toMatchObject({ verdict: 'unverifiable', reason: 'newer' });
  });

  test('voids a cast that was made before the upgrade', async () => {
    const { gm } = await upgraded();

    await gm.send({ type: 'void', entry: 60 });

    const { casters, prompts } = await gm.state();
    expect([casters[2].sheet.spirit, prompts.map((prompt) => prompt.id)]).toEqual([40, ['p_59', 'p_61', 'p_62']]);
    expect((await audit(await exportGame(gm))).verdict).toBe('verified');
  });

  test('gets snapshots and tallies under new names, and leaves none of edition 2 under the old', async () => {
    const { database, gm } = await upgraded();
    const { store } = database;
    const rows = () => collect(store.views.list(id));
    const old = await rows();
    const luck = await gm.luck();
    const catchUp = async () => {
      await takeSnapshots(database, { id });
      await luckProjector(store).catchUp(id);
    };

    await catchUp();
    expect(await gm.luck()).toEqual(luck);
    expect((await readSnapshot(store.views, id, 63)).state, 'the plain fold').toMatchObject({ v: 1, seq: 63 });
    await rollUntil({ gm }, 96);
    const unaided = await load(store, id);
    await catchUp();

    const now = await rows();
    expect(now.filter(({ name }) => /^(snapshot|luck)1/.test(name))).toEqual(old);
    expect(now.map(({ name }) => name)).toEqual(
      expect.arrayContaining(['luck2', 'snapshot2#000031', 'snapshot2#000063', 'snapshot2#000095']),
    );
    expect(await load(store, id)).toEqual(unaided);
  });
});

describe('a server that meets an entry of a newer edition', () => {
  const LAST = 31;

  /** A game whose last entry is yet to be appended by a newer server, and the snapshot that ends with it. */
  async function overtaken() {
    const [source, database] = [await emptyDatabase('sqlite'), await emptyDatabase('sqlite')];
    const game = await newGame(bareInstance(source));
    await rollUntil(game, LAST);
    const items = await collect(source.store.ledger.read(game.id, 0));
    const last = items.pop();
    for (const item of items) await database.store.ledger.append(game.id, item);
    const entry = JSON.stringify({ ...JSON.parse(last.entry), v: 99 });
    const { head } = await load(source.store, game.id);
    return { database, game, head, append: () => database.store.ledger.append(game.id, { ...last, entry }) };
  }

  test.each([
    ['from a cold start', () => {}],
    ['with the game in its cache', (app, { game }) => app.request('GET', game.path)],
    [
      'with a snapshot that ends at that entry',
      (_, { database, game, head }) => writeSnapshot(database.store.views, game.id, head),
    ],
  ])('answers 503 server-outdated %s, and appends nothing', async (_, before) => {
    const scene = await overtaken();
    const { database, game } = scene;
    const app = bareInstance(database);
    await before(app, scene);
    await scene.append();

    const answers = [await post(app, game, game.gm.token, ROLL), await post(app, game, game.gm.token, ROLL)];
    for (const path of ['', '/entries', `/entries/${LAST}`, '/luck'])
      answers.push(await app.request('GET', game.path + path));

    for (const { body } of answers) expect(body).toMatchObject({ status: 503, code: 'server-outdated' });
    expect(await collect(database.store.ledger.read(game.id, LAST + 1))).toEqual([]);
  });
});
