import { cp, readdir, readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { Level } from 'level';
import type { Attributes } from '../../store/dynamodb/attributes.ts';
import { SetupError } from '../setup-error.ts';

/** The tables of release 1.0.0: DynamoDB items as JSON in LevelDB, each under a key that starts with its table's name. */

export type OldTable = 'ledger' | 'ops';

export interface OldTables {
  count(table: OldTable): Promise<number>;
  pages(table: OldTable): AsyncGenerator<Attributes[]>;
  /** Throws if release 1.0.0 has been started on them since they were opened. */
  checkUntouched(): Promise<void>;
  close(): Promise<void>;
}

const damaged = (path: string, cause: string): SetupError =>
  new SetupError(
    `The tables in ${path} are damaged: ${cause}. Put back a copy of them, or restore a backup into a new folder.`,
  );

/** An error of the disk's says nothing about the tables, unless it is that one of their files is not there. */
function unreadable(path: string, scratch: string, error: unknown): SetupError {
  const { message, code } = ((error as Error).cause ?? error) as NodeJS.ErrnoException;
  return code === 'LEVEL_IO_ERROR' && !/No such file|cannot find/.test(message)
    ? new SetupError(`Cannot work on a copy of ${path}: ${message}.`)
    : damaged(path, message.replaceAll(scratch, path));
}

/** Given a folder that lacks one of these, LevelDB carries on without a word, and deletes what it then cannot place. */
export async function checkOldFiles(path: string): Promise<void> {
  const names = await readdir(path);
  if (!names.includes('CURRENT')) throw damaged(path, 'the file CURRENT is missing');
  if (!names.some((name) => /^\d+\.log$/.test(name)))
    throw damaged(path, 'the .log file of the latest entries is missing');
}

/** LevelDB takes its lock, sees that the tables exist, and gives up before it has touched them. */
async function checkUnlocked(path: string): Promise<void> {
  const level = new Level(path, { createIfMissing: false, errorIfExists: true });
  await level.open().catch(({ cause }: { cause?: { code?: string } }) => {
    if (cause?.code !== 'LEVEL_LOCKED') return;
    throw new SetupError(`Another casting-ledger is using ${path}. Stop it, or set LEDGER_DATA to another folder.`);
  });
  await level.close();
}

const holdsData = (name: string): boolean => !/(^|[\\/])(LOCK|LOG|LOG\.old)$/.test(name);

async function fingerprint(path: string): Promise<string> {
  const names = (await readdir(path)).filter(holdsData).sort();
  return String(await Promise.all(names.map(async (name) => `${name} ${(await stat(join(path, name))).size}`)));
}

const rangeOf = (table: OldTable) => ({ gt: `item-${table}~`, lt: `item-${table}\x7f`, highWaterMarkBytes: 1_000_000 });

function attributesOf(json: string): Attributes {
  const attributes = JSON.parse(json);
  for (const value of Object.values<{ B?: string | Uint8Array }>(attributes)) {
    if (typeof value.B === 'string') value.B = new Uint8Array(Buffer.from(value.B, 'base64'));
  }
  if (typeof attributes.game?.S !== 'string' || !(attributes.name?.S || (attributes.entry?.S && attributes.pin?.S))) {
    throw new Error('not an item');
  }
  return attributes;
}

/** LevelDB rewrites the files that it opens, so this opens a copy of them, which it makes at `scratch`. */
export async function openOldTables(path: string, scratch: string): Promise<OldTables> {
  await checkUnlocked(path);
  const before = await fingerprint(path);
  await cp(path, scratch, { recursive: true, dereference: true, filter: (from) => from === path || holdsData(from) });
  const level = new Level(scratch, { createIfMissing: false });
  try {
    await level.open();
    // Its own diary is the only place where LevelDB tells of records that it could not read.
    const dropped = /(\d+\.log): dropping \d+ bytes/.exec(await readFile(join(scratch, 'LOG'), 'utf8'));
    if (dropped) throw new Error(`part of ${dropped[1]} cannot be read`);
    if (!(await level.has('table~ledger'))) throw new Error('they hold no ledger');
  } catch (error) {
    await level.close();
    throw unreadable(path, scratch, error);
  }

  async function* batches<T>(iterator: {
    nextv(size: number): Promise<T[]>;
    close(): Promise<void>;
  }): AsyncGenerator<T[]> {
    const next = (): Promise<T[]> =>
      iterator.nextv(500).catch((error) => Promise.reject(unreadable(path, scratch, error)));
    try {
      for (let batch = await next(); batch.length > 0; batch = await next()) yield batch;
    } finally {
      await iterator.close();
    }
  }

  return {
    async count(table) {
      let count = 0;
      for await (const { length } of batches(level.keys(rangeOf(table)))) count += length;
      return count;
    },
    async *pages(table) {
      for await (const batch of batches(level.iterator(rangeOf(table)))) {
        yield batch.map(([key, json]) => {
          try {
            return attributesOf(json);
          } catch {
            throw damaged(
              path,
              `a record of ${Buffer.from(key.split('/')[1] ?? '', 'hex')} in ${table} cannot be read`,
            );
          }
        });
      }
    },
    async checkUntouched() {
      await checkUnlocked(path);
      if ((await fingerprint(path)) !== before) throw new SetupError(`${path} changed while it was read. Try again.`);
    },
    close: () => level.close(),
  };
}
