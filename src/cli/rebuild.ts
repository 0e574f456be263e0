import { rebuild } from '../jobs/views.ts';
import { chooseGames, type GameSummary } from '../operator/deployment.ts';
import { describeGame, gameIdIn, onTarget, type TargetOptions } from './target.ts';
import { print, printJson } from './terminal.ts';

export async function rebuildGames(typed: string | undefined, options: TargetOptions): Promise<void> {
  const named = typed === undefined ? [] : [gameIdIn(typed)];
  const games: GameSummary[] = [];
  await onTarget(options, 'share', async ({ store }) => {
    for await (const game of chooseGames(store, named)) {
      await rebuild(store, game.id);
      games.push(game);
      if (!options.json) print(`Rebuilt ${describeGame(game)}`);
    }
  });
  if (options.json) printJson({ games });
  else if (games.length === 0) print('There are no games.');
}
