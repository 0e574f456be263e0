import type { Context } from 'hono';
import { isGameId } from '../../ledger/games.ts';
import { oneLine } from '../../narrate/markup.ts';
import { type ProblemDetails, problemOf } from '../problems.ts';
import type { Services } from '../services.ts';
import { Layout, pageResponse } from './layout.tsx';
import { gamePath } from './paths.ts';
import { adviceOf } from './play/advice.ts';
import { gameIn, seatCookie } from './session.ts';

const HEADINGS: Readonly<Record<number, string>> = {
  401: 'Take your seat first',
  403: 'That is not allowed',
  404: 'Nothing is here',
  429: 'Not so fast',
  500: 'Something broke',
  503: 'Try again in a moment',
};

/** Where the API's sentence speaks of tokens, headers and ids. */
const DETAILS: Readonly<Record<string, string>> = {
  'token-required': 'This is for those with a seat in the game. Open the join link that your GM sent you.',
  'bad-token': 'Your seat was reset or removed, so you are signed out. Ask your GM for a new join link.',
  'game-not-found': 'There is no such game, or it is private. If you have a seat in it, open your join link.',
  'choice-owed': 'This caster has a prompt to answer first. It waits under “Table”.',
  'idempotency-key-reused': 'This form went through once already, with other values. Send it again to make a second.',
  'game-moved-on': 'The table has moved on since your page was drawn. If you still mean this, send it again.',
  'store-unavailable': 'The store did not answer. Send the same form again: it will not count twice.',
};

export const detailOf = ({
  code,
  detail,
  wording = [detail],
}: Pick<ProblemDetails, 'code' | 'detail' | 'wording'>): string => DETAILS[code] ?? oneLine(adviceOf(wording));

/** Any error as a page. A cookie whose token has lapsed is cleared, so that the next page opens as for a visitor. */
export function errorPage(services: Services, c: Context, error: unknown): Promise<Response> {
  const problem = problemOf(error, services.log);
  const { status, code } = problem;
  const game = isGameId(gameIn(c)) ? gameIn(c) : undefined;
  const lapsed = game && code === 'bad-token';
  const title = HEADINGS[status] ?? 'That did not work';
  const page = (
    <Layout title={title} narrow>
      <p class="eyebrow">Error {status}</p>
      <h1>{title}</h1>
      <p>{detailOf(problem)}</p>
      <p class="actions">
        {game && (status === 401 || code === 'game-not-found') && (
          <a class="button" href={gamePath(game, 'join')}>
            Paste a join link
          </a>
        )}
        {lapsed && c.req.method === 'GET' ? (
          <a class="button quiet" href={c.req.path + new URL(c.req.url).search}>
            Go on as a visitor
          </a>
        ) : (
          <a class="button quiet" href={game && code !== 'game-not-found' ? gamePath(game) : '/'}>
            {game && code !== 'game-not-found' ? 'Back to the game' : 'Home'}
          </a>
        )}
      </p>
    </Layout>
  );
  return pageResponse(services, page, { status, headers: lapsed ? { 'Set-Cookie': seatCookie(c, game) } : {} });
}
