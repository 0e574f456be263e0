import type { JSX } from 'hono/jsx/jsx-runtime';
import type { GameCommand } from '../../../core/game/contract.ts';
import type { ShownGame } from '../../../present/state.ts';
import { type Draft, fill, textIn } from '../form/draft.ts';
import { gamePath, withQuery } from '../paths.ts';
import { draftFromLink } from './command-form.ts';
import { isAimed } from './variants.ts';

/**
 * A quick action is a command's own form, cut down to a button on the table page. So it counts once, as that form does,
 * and if it is refused that form comes back filled in. These are the fields that it has besides the command's.
 */

/** The casters and foes that were tapped, for whichever command's `targets`. */
export const AIM = '_aim';
/** The round that the page showed. */
const ROUND = '_round';
/** The entries that the sender has just made, which go into one snippet with this one. */
export const WITH = '_with';

/** Each costs the table page one read of a past state. */
export const MOST_IN_A_POST = 12;

/** With the entry that began it, since every encounter has a round 1. */
function roundOf({ rounds, state: { scene, voided } }: ShownGame): string {
  const [began] = rounds.findLast(([seq]) => !voided[seq]) ?? [];
  return `${scene.kind} ${scene.round} ${began}`;
}

interface MarksProps {
  /** For an action that means something else in another round. */
  readonly game?: ShownGame;
  readonly post?: string;
  readonly once?: string;
}

export const QuickMarks = ({ game, post, once = crypto.randomUUID() }: MarksProps): JSX.Element => (
  <>
    <input type="hidden" name="_key" value={once} />
    {game && <input type="hidden" name={ROUND} value={roundOf(game)} />}
    {post && <input type="hidden" name={WITH} value={post} />}
  </>
);

/** An `ifMatch` that no game meets. A repeat is known before that is looked at, so a second tap still finds its entry. */
export const ONLY_A_REPEAT = -1;

export const isStale = (game: ShownGame, draft: Draft): boolean =>
  draft.has(ROUND) && textIn(draft, ROUND) !== roundOf(game);

/** Writes into a draft its targets, and the fields that the button put in the address. */
export function takeButton(draft: Draft, command: GameCommand, query: URLSearchParams): void {
  const { targets } = command.json.properties ?? {};
  if (targets && isAimed(command) && draft.has(AIM)) fill(draft, 'targets', targets, draft.get(AIM));
  for (const [name, texts] of draftFromLink(command, query)) draft.set(name, texts);
}

export const postWith = (draft: Draft, seqs: readonly number[]): string =>
  [...new Set([...(textIn(draft, WITH).match(/\d{1,6}/g) ?? []).map(Number), ...seqs])].slice(-MOST_IN_A_POST).join();

export const resultPath = (game: string, draft: Draft, seqs: readonly number[]): string =>
  withQuery(gamePath(game), { done: postWith(draft, seqs) });
