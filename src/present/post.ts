import { rulesOf } from '../core/game/rules.ts';
import { Refusal } from '../core/rules/refusal.ts';
import { bodyOf } from '../input/posts/body.ts';
import { readCommand } from '../input/posts/line.ts';
import type { Credential } from '../ledger/access.ts';
import type { Game } from '../ledger/games.ts';
import type { Ledger } from '../ledger/ledger.ts';
import { pacedMap } from '../ledger/pace.ts';
import { type Post, runPost, sittingOf, type Tried } from '../ledger/posts.ts';
import type { Submission } from '../ledger/submit.ts';
import { type Format, inEveryFormat, MARKUPS } from '../narrate/markup.ts';
import { asideOf, noticeOf } from '../narrate/snippet.ts';
import { snippetFor } from './past.ts';
import { type Receipt, receiptOf, type Sent, sendCommand } from './receipt.ts';
import type { ShownState } from './state.ts';

export type Reply = Record<Format, string>;

/** What became of one command of a post, and that in words to paste. */
export type PostResult = Pick<Tried, 'line' | 'start' | 'end'> & { readonly reply: Reply } & (
    | { readonly receipt: Receipt; readonly repeated: boolean }
    | { readonly refusal: Refusal }
  );

const notice = (words: string): Reply => inEveryFormat((format) => noticeOf(words, MARKUPS[format]));

/** A bot can post the `reply` of these as it does any other. */
function withReply(error: unknown): never {
  if (!(error instanceof Refusal) || !['invalid-post', 'post-changed'].includes(error.code)) throw error;
  const reply = notice(`Nothing was sent. ${error.message}`);
  throw new Refusal(error.kind, error.code, error.wording, { ...error.extra, reply });
}

/** Runs a post. Each result is told as of the last, so a prompt that the post has answered is not said to be waiting. */
export async function sendPost(ledger: Ledger, id: string, credential: Credential, post: Post): Promise<PostResult[]> {
  const tried = await runPost(ledger, id, credential, post).catch(withReply);
  const latest = tried.flatMap((one) => ('accepted' in one ? one.accepted.latest : [])).at(-1) as Game;
  return pacedMap(tried, (one): PostResult => {
    if ('refusal' in one) return { ...one, reply: notice(`Line ${one.line} was refused. ${one.refusal.message}`) };
    const { accepted, ...place } = one;
    const moment = { ...accepted, game: latest, after: accepted.game.state };
    const reply = inEveryFormat((format) => snippetFor(ledger, [moment], format));
    return { ...place, reply, receipt: receiptOf(ledger, accepted), repeated: accepted.repeated };
  });
}

export const replyTo = (results: readonly PostResult[]): Reply =>
  inEveryFormat((format) => results.map(({ reply }) => reply[format]).join('\n'));

/** The post with each command that ran replaced: a line by its snippet, and a roll within prose by an aside. */
export function withResults(text: string, results: readonly PostResult[], state: ShownState, format: Format): string {
  let [done, from] = ['', 0];
  for (const result of results) {
    if (!('receipt' in result)) break;
    const { start, end, reply, receipt } = result;
    // A note ends in a quotation, which would take in the next line.
    const snippet = receipt.note ? reply[format] : reply[format].trimEnd();
    const isLine = /^\\?\//.test(text.slice(start, start + 2));
    done += text.slice(from, start) + (isLine ? snippet : asideOf(receipt, state, MARKUPS[format]));
    from = end;
  }
  return done + text.slice(from);
}

/** Sends one line of the language in private, so that it may be any command. */
export const sendLine = (ledger: Ledger, line: string, sending: Omit<Submission, 'body' | 'meant'>): Promise<Sent> =>
  sendCommand(ledger, {
    ...sending,
    body: line,
    meant: (state, seat) => bodyOf(readCommand(rulesOf(state), line), sittingOf(state, seat)),
  });
