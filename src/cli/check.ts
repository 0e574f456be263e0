import { counted } from '../core/rules/sentence.ts';
import { type Checked, check } from '../operator/check.ts';
import { EXIT } from './exit.ts';
import { withProgress } from './progress.ts';
import { describeGame, gameIdIn, onTarget, type TargetOptions } from './target.ts';
import { print, printJson } from './terminal.ts';

const linesOf = (game: Checked): string[] =>
  game.damage.length === 0
    ? [`Verified ${describeGame(game)}`]
    : [`Damaged: ${game.name || 'a game'} (${game.id})`, ...game.damage.map(({ detail }) => `  ${detail}`)];

export async function checkGames(typed: readonly string[], options: TargetOptions): Promise<void> {
  const named = typed.map(gameIdIn);
  const games: Checked[] = [];
  const file = await onTarget(options, 'read', async (target) => {
    for await (const game of check(target, named, (task) => withProgress('Checking', task))) {
      games.push(game);
      if (!options.json) print(...linesOf(game));
    }
    return (named.length === 0 && (await target.fileFaults?.())) || [];
  });
  const damaged = games.filter(({ damage }) => damage.length > 0).length;
  if (damaged > 0 || file.length > 0) process.exitCode = EXIT.no;
  if (options.json) return printJson({ games, file });
  print(
    ...file.map((fault) => `The database file is damaged: ${fault}`),
    `Checked ${counted(games.length, 'game')}; ${damaged === 0 ? 'none is' : `${damaged} ${damaged === 1 ? 'is' : 'are'}`} damaged.`,
  );
}
