import { randomUUID } from 'node:crypto';
import { existsSync, rmSync } from 'node:fs';
import { rename, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { counted } from '../core/rules/sentence.ts';
import { syncFolder } from '../local/folder/files.ts';
import { SetupError } from '../local/setup-error.ts';
import { backup } from '../operator/backup.ts';
import type { GameSummary } from '../operator/deployment.ts';
import { cannot, userPath } from './paths.ts';
import { newPassphrase } from './questions.ts';
import { describeGame, gameIdIn, onTarget, type TargetOptions } from './target.ts';
import { print, printJson } from './terminal.ts';

/** The file gets its name only once it is whole and on the disk. */
async function writeWhole(file: string, bytes: AsyncIterable<Uint8Array>, force: boolean): Promise<void> {
  const partial = `${file}.${randomUUID().slice(0, 8)}.partial`;
  process.once('exit', () => existsSync(partial) && rmSync(partial));
  await writeFile(partial, bytes, { flag: 'wx', mode: 0o600, flush: true });
  // Claims the name, in case another has taken it meanwhile. A hard link would too, but not on a FAT drive.
  if (!force) await writeFile(file, '', { flag: 'wx' });
  await rename(partial, file);
  await syncFolder(dirname(file));
}

export async function backupToFile(
  path: string,
  typed: readonly string[],
  options: TargetOptions & { readonly force?: boolean; readonly newPassphrase?: boolean },
): Promise<void> {
  const { force = false, json } = options;
  const file = userPath(path);
  const named = typed.map(gameIdIn);
  if (path === '-') throw new SetupError('A backup goes to a file. Give its name.');
  if (!force && existsSync(file)) throw new SetupError(`${path} exists. Choose another name, or add --force.`);
  const games: GameSummary[] = [];
  const made = await onTarget(options, 'read', async (target) => {
    const { text: passphrase, made } = await newPassphrase(options.newPassphrase ?? false);
    if (made && !json)
      print(`Passphrase: ${passphrase}`, 'Write it down. It is kept nowhere, and nothing else opens the backup.');
    const onGame = (game: GameSummary): void => {
      games.push(game);
      if (!json) print(`Read ${describeGame(game)}`);
    };
    const bytes = await backup(target, { passphrase, games: named, onGame });
    await writeWhole(file, bytes, force).catch(cannot(`back up to ${path}`));
    return made ? passphrase : undefined;
  });
  if (json) printJson({ file, games, passphrase: made });
  else print(`Saved ${counted(games.length, 'game')} in ${file}.`);
}
