import { expect, it, onTestFinished, vi } from 'vitest';
import { audit } from '../../src/audit/audit.ts';
import { matching, nameKey, nearest } from '../../src/input/names.ts';
import { pacedMap } from '../../src/ledger/pace.ts';
import { bareInstance, takeSnapshots } from '../support/instances.ts';
import { newGame, testDatabase } from '../support/service.ts';

const database = await testDatabase();
const app = bareInstance(database);

/** Counts the turns of the event loop, while a clock that leaps makes every step of work seem long. */
function countTurns() {
  let time = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => (time += 5));
  const loop = { turns: 0, next: setImmediate(turn) };
  function turn() {
    loop.turns++;
    loop.next = setImmediate(turn);
  }
  onTestFinished(() => {
    clearImmediate(loop.next);
    clock.mockRestore();
  });
  return loop;
}

/** Entry 3 is the first of 70 changes, each of which adds 1 to both casters' Spirit of 10. */
async function changedOften() {
  const game = await newGame(app, 'spirit', { players: [] });
  const casters = ['Mira', 'Odo'];
  for (const name of casters) await game.gm.send({ type: 'add-caster', name, sheet: { spirit: 10, spiritMax: 500 } });
  for (let made = 0; made < 70; made++) await game.gm.send({ type: 'change', casters, by: { spirit: 1 } });
  await takeSnapshots(database, game);
  return game;
}

it('long works take turns, one slice in each turn of the event loop', async () => {
  const loop = countTurns();

  const turns = await Promise.all([1, 2, 3].map(() => pacedMap([1, 2, 3, 4], () => loop.turns)));

  expect(new Set(turns.flat()).size).toBe(12);
  expect(Math.max(...turns.map(([first]) => first))).toBeLessThan(Math.min(...turns.map(([, second]) => second)));
});

it.each([
  [{ type: 'void', entry: 3 }, [79, 79]],
  [{ type: 'amend', entry: 3, command: { type: 'change', casters: ['Odo'], by: { spirit: 5 } } }, [79, 84]],
])('%j lets others in at each entry that it reads and replays, and verifies', async (command, spirits) => {
  const game = await changedOften();
  const loop = countTurns();

  await game.gm.send(command);

  expect(loop.turns).toBeGreaterThanOrEqual(2 * 70);
  expect((await game.gm.state()).casters.map(({ sheet }) => sheet.spirit)).toEqual(spirits);
  expect((await audit(await game.export())).verdict).toBe('verified');
});

it('a void is replayed for its first viewers once, and not again when the game has moved on', async () => {
  const game = await changedOften();
  const { seq } = (await game.gm.send({ type: 'void', entry: 3 })).entry;
  const plain = await app.callsOf(() => game.anyone.replay(seq - 1));

  const first = await app.callsOf(() => Promise.all([game.anyone.replay(seq), game.anyone.replay(seq)]));
  await game.gm.send({ type: 'roll', dice: 'd6' });

  // The entries from its target on are one more read: that is too early in the game for a snapshot.
  expect(first).toHaveLength(2 * plain.length + 1);
  expect(await app.callsOf(() => game.anyone.replay(seq))).toEqual(plain);
  expect((await game.anyone.replay(seq)).verdict).toBe('verified');
});

it('the entries of a snippet that follow one snapshot share a load, and each has its own state', async () => {
  const game = await changedOften();
  const more = Array.from({ length: 20 }, (_, index) => 41 + index);
  let snippet = '';

  const calls = await app.callsOf(async () => {
    snippet = await game.anyone.snippet(40, 'text', more);
  });

  expect(calls).toEqual(await app.callsOf(() => game.anyone.snippet(40, 'text')));
  const left = [...snippet.matchAll(/Left to Mira: Spirit (\d+)/g)].map(([, spirit]) => Number(spirit));
  expect(left).toEqual([40, ...more].map((seq) => 10 + seq - 2));
});

it('a text far longer than any name is never normalised, and matches none', () => {
  const known = [{ id: 'c_1', name: 'a' }];
  const typed = `a${'\u0301\u0323'.repeat(7500)}`;
  const normalize = vi.spyOn(String.prototype, 'normalize');
  onTestFinished(() => normalize.mockRestore());

  expect([matching(known, typed), nearest(known, typed, 3)]).toEqual([[], known]);
  expect(nameKey(typed)).not.toBe(nameKey('a'));
  expect(Math.max(...normalize.mock.contexts.map(({ length }) => length))).toBeLessThan(400);
});
