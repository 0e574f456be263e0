import { rebuild } from '../jobs/views.ts';
import { chooseIds, findGame, type GameSummary, noSuchGame } from '../operator/deployment.ts';
import { damageOf } from '../operator/operator-error.ts';
import { EXIT } from './exit.ts';
import { describeGame, gameIdIn, onTarget, type TargetOptions } from './target.ts';
import { print, printJson, warn } from './terminal.ts';

export async function rebuildGames(typed: string | undefined, options: TargetOptions): Promise<void> {
  const named = typed === undefined ? [] : [gameIdIn(typed)];
  const games: GameSummary[] = [];
  await onTarget(options, 'share', async ({ store }) => {
    for await (const id of chooseIds(store, named)) {
      try {
        const game = await findGame(store, id);
        if (!game && named.length > 0) throw noSuchGame(id);
        if (!game) continue;
        await rebuild(store, id);
        games.push(game);
        if (!options.json) print(`Rebuilt ${describeGame(game)}`);
      } catch (error) {
        warn(`error: Game ${id} is damaged, and was not rebuilt. ${damageOf(error).detail}`);
        process.exitCode = EXIT.no;
      }
    }
  });
  if (options.json) printJson({ games });
  else if (games.length === 0 && !process.exitCode) print('There are no games.');
}
