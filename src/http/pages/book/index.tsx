import { type Context, Hono } from 'hono';
import { lift } from '../../../core/game/lift.ts';
import { rulesOf } from '../../../core/game/rules.ts';
import { mayUse } from '../../../core/game/senders.ts';
import { attempt, Refusal } from '../../../core/rules/refusal.ts';
import type { Fields } from '../../../core/rules/table.ts';
import { bookText } from '../../../input/book-text.ts';
import { bundledBook } from '../../../input/rulebook/shelf.ts';
import { lossesBetween, underRulebook } from '../../../input/rulebook/trial.ts';
import { requireSeat } from '../../../ledger/access.ts';
import { Problem } from '../../../ledger/problem.ts';
import { restingAfter } from '../../../ledger/rest.ts';
import { sendCommand } from '../../../present/receipt.ts';
import type { ShownVisit } from '../../../present/state.ts';
import { problemOf } from '../../problems.ts';
import type { Services } from '../../services.ts';
import { type Draft, textIn } from '../form/draft.ts';
import { keyIn, readForm, spendKey } from '../form/post.ts';
import { pageResponse } from '../layout.tsx';
import { gamePath } from '../paths.ts';
import { digest } from '../play/edits.ts';
import { resultPath } from '../play/quick.tsx';
import { cookieCredential, visitOf } from '../session.ts';
import { BASE, type Editing, EditorPage, ReadingPage, SEEN, TEXT } from './editor.tsx';

const TYPE = 'set-rulebook';

function bookIn({ game }: ShownVisit): Fields {
  if (game.state.rulebook) return game.state.rulebook;
  throw new Problem(404, 'route-not-found', 'This game is played by built-in rules, and has no rulebook.');
}

/** Tries the book that the form holds, and marks its losses as shown. */
function editing(visit: ShownVisit, draft: Draft): Editing {
  const state = lift(visit.game.state);
  const seat = requireSeat(visit);
  const trial = attempt(() => underRulebook(state, textIn(draft, TEXT)));
  const losses = trial instanceof Refusal ? [] : lossesBetween(state, trial);
  const unchanged = !(trial instanceof Refusal) && digest(trial.rulebook) === digest(state.rulebook);
  draft.set(SEEN, [digest(losses)]);
  return { visit, seat, draft, trial, losses, unchanged };
}

/** A game's rulebook: a GM's to edit, and everyone's to read. */
export function bookPages(services: Services): Hono {
  const { ledger, log } = services;

  // Drawing the editor works out an action's odds.
  const show = (props: Editing, status?: number): Promise<Response> =>
    restingAfter(ledger, props.visit.game.id, () => pageResponse(services, <EditorPage {...props} />, { status }));

  /** Stops once for what its sender has not been shown. */
  async function save(c: Context, { visit, draft, losses, unchanged }: Editing, seen: string): Promise<Response> {
    const { id } = visit.game;
    if (unchanged) return c.redirect(gamePath(id), 303);
    const base = digest(bookIn(visit));
    if (textIn(draft, BASE) !== base) {
      draft.set(BASE, [base]);
      const detail = 'The book was changed while this page was open. Open it afresh, or save again to overwrite that.';
      throw new Problem(409, 'changed-meanwhile', detail);
    }
    if (losses.length > 0 && seen !== digest(losses)) {
      throw new Problem(409, 'would-drop', 'The sheets would lose what is listed below. Save again if you mean it.');
    }
    const body = { type: TYPE, rulebook: textIn(draft, TEXT) };
    const request = { game: id, credential: cookieCredential(c), body, idempotencyKey: keyIn(draft) };
    const { receipt } = await sendCommand(ledger, request);
    return c.redirect(resultPath(id, draft, [receipt.entry.seq]), 303);
  }

  return new Hono()
    .get('/g/:game/rulebook', async (c) => {
      const visit = await visitOf(ledger, c);
      const book = visit.game.state.rulebook;
      // The table has the house rules of a game that has no book.
      if (!book) return c.redirect(gamePath(visit.game.id), 303);
      if (visit.viewer.role !== 'gm' || visit.game.state.closed) {
        return pageResponse(services, <ReadingPage visit={visit} text={bookText(book)} />);
      }
      const text = bundledBook(c.req.query('from') ?? '')?.yaml ?? bookText(book);
      const draft: Draft = new Map(Object.entries({ [TEXT]: [text], [BASE]: [digest(book)] }));
      return show(editing(visit, draft));
    })
    .post('/g/:game/rulebook', async (c) => {
      const visit = await visitOf(ledger, c);
      bookIn(visit);
      const command = rulesOf(visit.game.state).commands.get(TYPE);
      if (command) mayUse(requireSeat(visit), command);
      const draft = await readForm(c);
      const seen = textIn(draft, SEEN);
      const now = editing(visit, draft);
      const sending = textIn(draft, '_do') !== 'check';
      if (!sending || now.trial instanceof Refusal) {
        return show(now, sending ? 422 : 200);
      }
      return save(c, now, seen).catch((error: unknown) => {
        const problem = spendKey(draft, problemOf(error, log));
        return show({ ...now, problem }, problem.status);
      });
    });
}
