import { existsSync } from 'node:fs';
import { filesIn } from '../local/folder/files.ts';
import { SetupError } from '../local/setup-error.ts';
import { findGame, noSuchGame } from '../operator/deployment.ts';
import { damageOf } from '../operator/operator-error.ts';
import { isStored, purge } from '../operator/purge.ts';
import { ask } from './questions.ts';
import { describeGame, gameIdIn, onTarget, type TargetOptions } from './target.ts';
import { print, printJson } from './terminal.ts';

/** They are the way back from a purge by mistake, so the game is left in them. */
function elsewhere(folder: string | undefined): string[] {
  if (folder === undefined) return [];
  const { copies, retired } = filesIn(folder);
  return [
    ...(existsSync(copies) ? [`The daily copies in ${copies} may hold it until newer ones replace them.`] : []),
    ...(existsSync(retired) ? [`The old files in ${retired} may hold it until you delete them.`] : []),
  ];
}

export async function purgeGame(typed: string, options: TargetOptions & { readonly yes?: boolean }): Promise<void> {
  const id = gameIdIn(typed);
  await onTarget(options, 'own', async (target) => {
    target.requireStopped();
    const game = await findGame(target.store, id).catch((error: unknown) => void damageOf(error));
    if (!game && !(await isStored(target.store, id))) throw noSuchGame(id);
    const what = game ? describeGame(game) : `what is left of game ${id}`;
    if (!options.yes) {
      const warning = `This deletes ${what} for good.`;
      const answer = await ask(`${warning} Type yes to go on:`, `${warning} Add --yes to go on.`);
      if (answer.trim().toLowerCase() !== 'yes') throw new SetupError('Nothing was deleted.');
    }
    const entries = await purge(target, id);
    if (options.json) printJson({ id, name: game?.name, entries });
    else print(`Purged ${what}`, ...elsewhere(target.path));
  });
}
