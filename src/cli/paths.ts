import { readFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { getSystemErrorMap } from 'node:util';
import { SetupError } from '../local/setup-error.ts';

/** The built scripts and styles. Every chunk of the command line lies beside their folder. */
export const ASSETS = new URL('assets/', import.meta.url);

/** A path as the user meant it: npm runs this package's scripts from its root, wherever they were typed. */
export function userPath(path: string): string {
  const { npm_package_name: name, npm_lifecycle_event: script, INIT_CWD: typedIn = '' } = process.env;
  return resolve(name === 'casting-ledger' && (script === 'cli' || script === 'start') ? typedIn : '', path);
}

/** LEDGER_DATA, if it is set. The default stays put, so that all commands of a checkout find the same folder. */
export function dataSetting(): { LEDGER_DATA?: string } {
  const typed = process.env.LEDGER_DATA?.trim();
  return typed ? { LEDGER_DATA: userPath(typed) } : {};
}

/** For `catch`: turns a failed file operation into one line. Other errors pass. */
export const cannot =
  (what: string) =>
  (error: NodeJS.ErrnoException): never => {
    if (!error.syscall && !error.code?.startsWith('ERR_FS_')) throw error;
    throw new SetupError(`Cannot ${what}: ${getSystemErrorMap().get(error.errno ?? 0)?.[1] ?? error.message}.`);
  };

/** The bytes of a file, or with `-` of standard input. */
export const readInput = (path: string): Promise<Buffer> =>
  (path === '-' ? buffer(process.stdin) : readFile(userPath(path))).catch(cannot(`read ${path}`));
