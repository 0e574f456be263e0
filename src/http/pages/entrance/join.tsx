import { type Context, Hono } from 'hono';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { readLink } from '../../../core/proof/link.ts';
import { credentialOf, requireSeat } from '../../../ledger/access.ts';
import { isGameId } from '../../../ledger/games.ts';
import { noSuchGame, Problem } from '../../../ledger/problem.ts';
import { look, type ShownVisit } from '../../../present/state.ts';
import { problemOf } from '../../problems.ts';
import type { Services } from '../../services.ts';
import { textIn } from '../form/draft.ts';
import { labelOf } from '../form/labels.ts';
import { readForm } from '../form/post.ts';
import { Layout, pageResponse } from '../layout.tsx';
import { gamePath } from '../paths.ts';
import { gameIn, seatCookie, visitOf } from '../session.ts';

/**
 * The site's script moves a token from the address's fragment into this form. It sends the form too, unless that would
 * cost the browser a seat that it has: a GM who tries a player's link could not get their own back.
 */
export const LinkForm = ({ action, automatic }: { action: string; automatic?: boolean }): JSX.Element => (
  <form method="post" action={action} id="join" data-automatic={automatic ? '' : undefined}>
    <div class="field">
      <label for="link">Paste your join link</label>
      <input
        id="link"
        name="link"
        type="text"
        inputmode="url"
        autocomplete="off"
        autocapitalize="none"
        spellcheck={false}
        required
      />
    </div>
    <button type="submit" class="quiet">
      Take your seat
    </button>
  </form>
);

function JoinPage({ game, visited, problem }: { game: string; visited?: ShownVisit; problem?: string }): JSX.Element {
  const seat = visited?.game.state.seats[(visited.viewer.seat ?? 0) - 1];
  return (
    <Layout title={seat ? 'Your seat' : 'Take your seat'} visit={visited} narrow>
      <h1>{seat ? 'Your seat' : 'Take your seat'}</h1>
      {problem && (
        <p class="notice bad" role="alert">
          {problem}
        </p>
      )}
      {seat ? (
        <>
          <form class="card" method="post" action={gamePath(game, 'leave')}>
            <p>
              This browser is signed in as <bdi class="name">{seat.name}</bdi>{' '}
              {seat.name !== labelOf(seat.role) && <span class="badge">{labelOf(seat.role)}</span>}
            </p>
            <p class="actions">
              <a class="button" href={gamePath(game)}>
                Go to the table
              </a>
              <button type="submit" class="quiet">
                Sign out
              </button>
            </p>
          </form>
          <h2>Switch seats</h2>
          <p class="muted">
            A browser holds one seat in a game. To come back to this one, you will need its join link.
          </p>
        </>
      ) : (
        <p class="muted">Your GM’s link signs this browser in. There is no account or password.</p>
      )}
      <div class="card">
        <LinkForm action={game ? gamePath(game, 'join') : '/join'} automatic={!seat} />
      </div>
      {game && (
        <p class="hint">
          Lost your link? A GM can reset your seat, and{' '}
          <a href={gamePath(game, 'reset')}>the operator can reset a GM’s</a>.
        </p>
      )}
    </Layout>
  );
}

const NO_TOKEN = 'That is not a whole join link. It ends in “join#seat”, a number and 40 more characters.';
const NO_SEAT =
  'That link opens no seat here. If it was cut short, paste all of it; if not, ask your GM for a new one.';

export function joinPages(services: Services): Hono {
  const { ledger, log } = services;

  /** A private game and one that does not exist get the same page. */
  async function show(c: Context, problem?: string, status?: number): Promise<Response> {
    const game = gameIn(c);
    if (game && !isGameId(game)) throw noSuchGame();
    const visited = await visitOf(ledger, c).catch((error: unknown) => {
      if (error instanceof Problem) return undefined;
      throw error;
    });
    return pageResponse(services, <JoinPage game={game} visited={visited} problem={problem} />, { status });
  }

  async function join(c: Context): Promise<Response> {
    // Mail and chat apps wrap long links, and phones capitalise the first letter.
    const typed = textIn(await readForm(c), 'link');
    const token = /seat\d+_[0-9a-f]{1,40}/.exec(typed.replace(/\s|\\/g, '').toLowerCase())?.[0];
    const game = (readLink(typed) ?? readLink(typed.replace(/\s/g, '')))?.game ?? gameIn(c);
    if (!token || !game) return show(c, NO_TOKEN, 422);
    try {
      requireSeat(await look(ledger, game, credentialOf(token)));
    } catch (error) {
      if (problemOf(error, log).status >= 500) throw error;
      return show(c, NO_SEAT, 401);
    }
    c.header('Set-Cookie', seatCookie(c, game, token));
    return c.redirect(gamePath(game), 303);
  }

  return new Hono()
    .on('GET', ['/join', '/g/:game/join'], (c) => show(c))
    .on('POST', ['/join', '/g/:game/join'], join)
    .post('/g/:game/leave', (c) => {
      const game = gameIn(c);
      if (!isGameId(game)) throw noSuchGame();
      c.header('Set-Cookie', seatCookie(c, game));
      return c.redirect(gamePath(game, 'join'), 303);
    });
}
