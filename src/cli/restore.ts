import { open } from 'node:fs/promises';
import { checkBackup, type Restored, restore } from '../operator/restore.ts';
import { EXIT } from './exit.ts';
import { cannot, userPath } from './paths.ts';
import { passphrase } from './questions.ts';
import { describeGame, gameIdIn, onTarget, type TargetOptions } from './target.ts';
import { print, printJson, warn } from './terminal.ts';

const DONE = { restored: 'Restored', extended: 'Brought up to date', present: 'Already here:' };

export async function restoreFromFile(path: string, typed: readonly string[], options: TargetOptions): Promise<void> {
  const named = typed.map(gameIdIn);
  const file = await open(userPath(path)).catch(cannot(`read ${path}`));
  const games: Restored[] = [];
  try {
    // Before the target is opened, since that may make a data folder.
    const checked = await checkBackup(file, await passphrase({ isNew: false }), named).catch(cannot(`read ${path}`));
    await onTarget(options, 'create', async (target) => {
      for await (const game of restore(target, checked)) {
        games.push(game);
        if (game.outcome === 'refused') warn(`error: Refused ${describeGame(game)}. ${game.detail}`);
        else if (!options.json) print(`${DONE[game.outcome]} ${describeGame(game)}`);
      }
    });
  } finally {
    await file.close();
  }
  if (games.some(({ outcome }) => outcome === 'refused')) process.exitCode = EXIT.no;
  if (options.json) printJson({ games });
  else if (games.length === 0) print('The backup holds no games.');
}
