import { existsSync } from 'node:fs';
import { mkdir, readdir, rm, stat, statfs } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { gameIds } from '../../ledger/directory.ts';
import { gameLabel, type Log } from '../../ledger/log.ts';
import { copyGames } from '../../operator/copy.ts';
import { createDatabase } from './database.ts';
import { barRelease1, filesIn, syncFolder, writeDurably } from './files.ts';
import { writeKeys } from './keys.ts';
import type { DataFolder } from './open.ts';

/**
 * Each daily copy is a data folder of its own, into which the games have been restored. So whoever goes back to one
 * gets all that follows a restore, with no step to forget.
 */

export interface CopyOptions {
  readonly folder: string;
  /** How many to keep. */
  readonly keep: number;
  readonly log: Log;
  now(): Date;
}

/** Names the games that a copy lacks, since they were damaged. */
const LEFT_OUT = 'left-out.txt';

/** A copy is not made if it could leave less than this for play. */
const SPARE_BYTES = 100_000_000;

const LOOK_EVERY_MS = 3_600_000;

/** Its keys are written last. */
const isFinished = (copy: string): boolean => existsSync(filesIn(copy).keys);

/** Newest first. Whatever else an operator keeps there is left alone. */
async function copiesIn(copies: string): Promise<string[]> {
  const days = (await readdir(copies)).filter((name) => /^\d{4}-\d\d-\d\d$/.test(name));
  return days
    .sort()
    .reverse()
    .map((day) => join(copies, day));
}

/** The last copy that has every game outlasts its turn, or a few days of damage would cost the only good one. */
async function prune(copies: string, today: string, keep: number): Promise<void> {
  const others = (await copiesIn(copies)).filter((copy) => copy !== today);
  const finished = [today, ...others.filter(isFinished)];
  const kept = [...finished.slice(0, keep), finished.find((copy) => !existsSync(join(copy, LEFT_OUT)))];
  for (const copy of others.filter((other) => !kept.includes(other))) {
    await rm(filesIn(copy).keys, { force: true });
    await rm(copy, { recursive: true });
  }
}

async function checkRoom(folder: string): Promise<void> {
  const [{ bavail, bsize }, { size }] = await Promise.all([statfs(folder), stat(filesIn(folder).database)]);
  if (bavail * bsize < size + SPARE_BYTES) throw new Error('The disk has too little room for it.');
}

/** Makes today's copy, unless it is there or there are no games. Play goes on meanwhile. */
export async function makeDailyCopy(
  { store, keys }: DataFolder,
  options: CopyOptions,
  signal?: AbortSignal,
): Promise<void> {
  const { folder, keep, log } = options;
  const { copies } = filesIn(folder);
  const now = options.now();
  const copy = join(copies, now.toISOString().slice(0, 10));
  if (isFinished(copy) || (await gameIds(store).next()).done) return;
  await rm(copy, { recursive: true, force: true });
  await checkRoom(folder);
  await mkdir(copy, { recursive: true, mode: 0o700 });
  try {
    const to = await createDatabase(filesIn(copy).database);
    const damaged = await copyGames(store, to.store, { masterKey: keys.masterKey, now, signal }).finally(
      to.connection.close,
    );
    for (const { id, seq } of damaged)
      log.info('a damaged game is not in the daily copy: run check', { game: gameLabel(id), seq });
    if (damaged.length > 0) await writeDurably(join(copy, LEFT_OUT), damaged.map(({ id }) => `${id}\n`).join(''));
    await barRelease1(copy);
    await writeKeys(filesIn(copy).keys, keys);
  } catch (error) {
    await rm(copy, { recursive: true, force: true });
    throw error;
  }
  for (const parent of [copies, folder]) await syncFolder(parent);
  await prune(copies, copy, keep);
}

/** Looks at once, and then each hour, whether today has its copy. Gives the way to stop. */
export function keepDailyCopies(data: DataFolder, options: CopyOptions): () => Promise<void> {
  const stopping = new AbortController();
  const { signal } = stopping;
  const working = (async () => {
    while (options.keep > 0 && !signal.aborted) {
      await makeDailyCopy(data, options, signal).catch((error: unknown) => {
        if (!signal.aborted) options.log.error('the daily copy was not made', error);
      });
      await sleep(LOOK_EVERY_MS, undefined, { signal, ref: false }).catch(() => {});
    }
  })();
  return () => {
    stopping.abort();
    return working;
  };
}
