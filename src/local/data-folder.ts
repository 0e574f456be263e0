import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { access, constants, mkdir, readFile, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import * as z from 'zod';
import { gameIds } from '../ledger/directory.ts';
import { type Database, openDatabase } from './database.ts';
import { SetupError } from './setup-error.ts';

const keysSchema = z.object({ masterKey: z.string().min(32), operatorKey: z.string().min(1) });

export type Keys = z.infer<typeof keysSchema>;

export interface DataFolder {
  readonly database: Database;
  readonly keys: Keys;
  /** Whether the keys were made just now. */
  readonly fresh: boolean;
}

export const keysFile = (folder: string): string => join(folder, 'keys.json');

async function readKeys(file: string): Promise<Keys> {
  const text = new TextDecoder().decode(await readFile(file));
  try {
    return keysSchema.parse(JSON.parse(text));
  } catch {
    throw new SetupError(`${file} is damaged. Put back a copy of it: the games cannot be played without it.`);
  }
}

async function makeKeys(file: string, { store }: Database): Promise<Keys> {
  if (!(await gameIds(store).next()).done) {
    throw new SetupError(`${file} is missing. Put back a copy of it: the games cannot be played without it.`);
  }
  const keys = { masterKey: randomBytes(32).toString('hex'), operatorKey: randomBytes(24).toString('hex') };
  await writeFile(`${file}.new`, `${JSON.stringify(keys, null, 2)}\n`, { mode: 0o600, flush: true });
  await rename(`${file}.new`, file);
  return keys;
}

/** Opens a data folder, and holds its lock until the database is closed. Unless `create`, it must be one already. */
export async function openDataFolder(folder: string, { create }: { create: boolean }): Promise<DataFolder> {
  const file = keysFile(folder);
  if (!create && !existsSync(file))
    throw new SetupError(`${folder} is not a casting-ledger data folder. Set LEDGER_DATA.`);
  try {
    await mkdir(folder, { recursive: true, mode: 0o700 });
    await access(folder, constants.W_OK);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new SetupError(`Cannot write to the folder ${folder} (${code}). Set LEDGER_DATA to one that you can.`);
  }
  const database = await openDatabase(join(folder, 'tables'));
  try {
    const fresh = !existsSync(file);
    return { database, fresh, keys: fresh ? await makeKeys(file, database) : await readKeys(file) };
  } catch (error) {
    await database.close();
    throw error;
  }
}
