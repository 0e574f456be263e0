import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { makeDailyCopy } from '../../src/local/folder/copies.ts';
import { openDataFolder } from '../../src/local/folder/open.ts';
import { entriesIn, scratchFolders, spoil, withFolder } from '../support/folders.ts';
import { bareInstance, ROLL } from '../support/instances.ts';
import { newGame, testOptions } from '../support/service.ts';

const { unused, copyOf } = scratchFolders();

async function folderInPlay() {
  const folder = unused();
  const data = await openDataFolder(folder, 'create');
  onTestFinished(data.close);
  const { options, logged } = testOptions(data);
  const copies = join(folder, 'copies');
  const copyOn = (day, signal) =>
    makeDailyCopy(data, { folder, keep: 2, log: options.log, now: () => new Date(`2027-03-${day}T04:00:00Z`) }, signal);
  const app = bareInstance(data, { masterKey: data.keys.masterKey });
  return {
    folder,
    data,
    app,
    logged,
    copyOn,
    days: () => readdirSync(copies).sort(),
    at: (day) => join(copies, `2027-03-${day}`),
  };
}

test('a copy made during play is a data folder whose games are whole, and known to be restored', async () => {
  const { data, app, copyOn, at } = await folderInPlay();
  const game = await newGame(app);
  await game.gm.webhooks.add({ url: 'http://127.0.0.1:9/never-called' });
  let copied = false;

  const copying = copyOn('01').then(() => (copied = true));
  while (!copied) await game.gm.send(ROLL);
  await copying;

  await withFolder(copyOf(at('01')), 'own', async (copy) => {
    const [kept, all] = [(await entriesIn(copy))[game.id], (await entriesIn(data))[game.id]];
    expect(kept.length).toBeGreaterThanOrEqual(3);
    expect(kept).toEqual(all.slice(0, kept.length));
    const [last] = await copy.store.ledger.get([{ game: game.id, seq: kept.length - 1 }]);
    expect(last.restored).toBe('2027-03-01T04:00:00.000Z');
    const gm = bareInstance(copy, copy.keys).client.game(game.id, game.gm.token);
    expect((await gm.webhooks.list()).webhooks).toMatchObject([{ status: 'paused' }]);
  });
});

test('there is one copy a day, none of an empty folder, and the oldest goes', async () => {
  const { folder, app, copyOn, days, at } = await folderInPlay();
  await copyOn('01');
  expect(existsSync(join(folder, 'copies'))).toBe(false);
  const game = await newGame(app);
  mkdirSync(join(folder, 'copies', 'my own'), { recursive: true });

  for (const day of ['02', '03', '05']) await copyOn(day);
  await game.gm.send(ROLL);
  await copyOn('05');

  expect(days()).toEqual(['2027-03-03', '2027-03-05', 'my own']);
  expect((await withFolder(at('05'), 'read', entriesIn))[game.id]).toHaveLength(3);
});

test('a copy that was cut off takes the place of none, and is made again', async () => {
  const { app, copyOn, days, at } = await folderInPlay();
  const game = await newGame(app);
  await copyOn('01');
  for (const day of ['02', '04']) mkdirSync(at(day)) ?? writeFileSync(join(at(day), 'ledger.db'), 'half');

  await expect(copyOn('03', AbortSignal.abort())).rejects.toThrow('aborted');
  await copyOn('04');

  expect(days()).toEqual(['2027-03-01', '2027-03-04']);
  expect((await withFolder(at('04'), 'read', entriesIn))[game.id]).toHaveLength(3);
});

test('a damaged game is left out and logged, and the last copy that has it is kept', async () => {
  const { folder, app, logged, copyOn, days, at } = await folderInPlay();
  const [worn, sound] = [await newGame(app), await newGame(app)];
  await copyOn('01');
  spoil(join(folder, 'ledger.db'), `UPDATE ledger SET pin = 'x' WHERE game = '${worn.id}' AND seq = 1`);

  for (const day of ['02', '03', '04']) await copyOn(day);

  expect(days()).toEqual(['2027-03-01', '2027-03-03', '2027-03-04']);
  expect(Object.keys(await withFolder(at('04'), 'read', entriesIn))).toEqual([sound.id]);
  expect(readFileSync(join(at('04'), 'left-out.txt'), 'utf8')).toBe(`${worn.id}\n`);
  expect(logged.at(-1).details).toEqual({ game: worn.id.slice(0, 8), seq: 1 });
});
