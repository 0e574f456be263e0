import { describe, expect, it } from 'vitest';
import { fraction } from '../../../src/core/rules/fraction.ts';
import { addItems, noLuck, SEATS_KEPT } from '../../../src/jobs/luck/fold.ts';
import { currentLuck, LUCK_EVERY, luckProjector, luckRow } from '../../../src/jobs/luck/projector.ts';
import { addRoll, emptyTally } from '../../../src/jobs/luck/tally.ts';
import { rebuild } from '../../../src/jobs/views.ts';
import { clearRows } from '../../../src/store/rows.ts';
import { countingStore, newGame, startService, testDatabase } from '../../support/service.ts';
import { seededDie } from './seeded.ts';

const database = await testDatabase();
const { store } = database;
const service = startService(database);

const stored = async (id) => {
  const row = await store.views.get(id, 'luck2');
  return row && { value: row.value, bytes: Buffer.from(row.bytes).toString('hex') };
};

/** Entries 0 to 139: two whole batches and a dozen more. A secret roll of the first is revealed in the second. */
async function longGame() {
  const game = await newGame(service);
  const { entry } = await game.seats.Bo.send({ type: 'secret-roll', dice: '3d8' });
  for (let seq = 4; seq < 140; seq++) {
    if (seq === 100) await game.gm.send({ type: 'reveal', entry: entry.seq });
    else await game.seats.Ana.send({ type: 'roll', dice: ['2d6', 'd20', '3d7'][seq % 3] });
  }
  await service.idle();
  return { ...game, live: await stored(game.id), luck: await currentLuck(store, game.id) };
}

const game = await longGame();

describe('the luck projector', () => {
  it('stores whole batches, and a reader adds the rest', () => {
    expect(game.live.value).toEqual({ seq: 2 * LUCK_EVERY - 1 });
    expect([game.luck.seq, game.luck.seats[2].rolls, game.luck.seats[3].dice]).toEqual([139, 135, 3]);
  });

  it('stores the same bytes after a rebuild', async () => {
    await rebuild(store, game.id);
    expect(await stored(game.id)).toEqual(game.live);
  });

  it('stores the same bytes after repeated, shuffled and concurrent wake-ups', async () => {
    await clearRows(store.views, game.id);
    const projectors = [0, 1, 2].map(() => luckProjector(store));
    await Promise.all([139, 63, 127, 5, 127, undefined, 64].map((seq, n) => projectors[n % 3].catchUp(game.id, seq)));
    expect(await stored(game.id)).toEqual(game.live);
  });

  it('stores the same bytes however the ledger is cut into pages', async () => {
    await clearRows(store.views, game.id);
    async function* read(...range) {
      for await (const page of store.ledger.read(...range)) {
        for (let start = 0; start < page.length; start += 7) yield page.slice(start, start + 7);
      }
    }
    await luckProjector({ ...store, ledger: { ...store.ledger, read } }).catchUp(game.id);
    expect(await stored(game.id)).toEqual(game.live);
  });

  it('costs no request between batches, and a reader two', async () => {
    const counting = countingStore(database);
    const projector = luckProjector(counting.store);
    await projector.catchUp(game.id, 128);
    counting.calls.length = 0;
    for (let seq = 129; seq < 140; seq++) await projector.catchUp(game.id, seq);
    expect(counting.calls).toEqual([]);
    await currentLuck(counting.store, game.id);
    expect(counting.calls).toEqual(['GetItem', 'Query']);
  });

  it('waits while a game that is being restored has no entry 0', async () => {
    const restoring = 'f'.repeat(32);
    for await (const page of store.ledger.read(game.id, 1, 70)) {
      for (const item of page) await store.ledger.append(restoring, item);
    }
    await luckProjector(store).catchUp(restoring, 70);
    expect(await stored(restoring)).toBeUndefined();
  });

  it.each([
    ['missing', () => store.views.delete(game.id, 'luck2')],
    ['damaged', () => store.views.put(game.id, { name: 'luck2', value: {}, bytes: Uint8Array.of(1, 2) })],
    ['ahead of the ledger', () => store.views.put(game.id, luckRow({ ...game.luck, seq: 191 }))],
    ['of another history', () => store.views.put(game.id, luckRow({ ...game.luck, seq: 63 }))],
  ])('gives the right tallies when the stored row is %s, and then mends it', async (_, spoil) => {
    await spoil();
    expect(await currentLuck(store, game.id)).toEqual(game.luck);
    await luckProjector(store).catchUp(game.id);
    expect(await stored(game.id)).toEqual(game.live);
  });
});

describe('the size of the tallies', () => {
  it('fits one item when every seat rolls every size of die, and for ever new things', () => {
    const die = seededDie(1);
    const seat = () => {
      const tally = emptyTally();
      const dice = Array.from({ length: 1000 }, (_, index) => [1000 - index, die(1000 - index)]);
      addRoll([tally], { dice, outcomes: () => [] }, 'plain');
      for (let n = 0; n < 16; n++) {
        const [source, length] = n % 2 ? ['plain', 21] : ['rules', 32];
        const name = source === 'plain' ? Array.from({ length: 66 }, () => 9 + die(90)).join('+') : `Kind ${n}`;
        const outcomes = Array.from({ length }, (_, at) => ({ outcome: `${at}`, chance: fraction(die(1e6), 1e6) }));
        addRoll([tally], { dice: [], outcomes: () => [{ outcome: '1', of: { name, outcomes } }] }, source);
      }
      return tally;
    };
    const seats = Object.fromEntries(Array.from({ length: SEATS_KEPT }, (_, index) => [index + 1, seat()]));
    expect([seats[1].dice, Object.keys(seats[1].faces).length, seats[1].plain.length]).toEqual([999, 12, 6]);
    expect(luckRow({ ...noLuck(), seats }).bytes.length).toBeLessThan(350_000);
  });

  it('stays bounded as seats come and go, and keeps those at the table', async () => {
    const rolled = (seat) => ({ type: 'rolled', seat, dice: '1d6', faces: [[4]], total: 4 });
    const visitors = Array.from({ length: 200 }, (_, index) => index + 2);
    const events = [
      { type: 'seat-added', seat: 1 },
      rolled(1),
      ...visitors.flatMap((seat) => [{ type: 'seat-added', seat }, rolled(seat), { type: 'seat-removed', seat }]),
    ];
    const luck = noLuck();
    const entry = JSON.stringify({ v: 1, seq: 0, command: { ruleset: 'spirit' }, events });
    await addItems(store.ledger, game.id, luck, [{ seq: 0, pin: '', entry }]);
    expect([Object.keys(luck.seats).length, luck.seats[1].rolls, luck.table.rolls]).toEqual([SEATS_KEPT, 1, 201]);
  });
});
