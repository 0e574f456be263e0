import type { JSX } from 'hono/jsx/jsx-runtime';
import { attempt, Refusal } from '../../../core/rules/refusal.ts';
import { readDice } from '../../../input/dice/read.ts';

interface Props {
  readonly typed: string;
  /** Where the form goes with these dice in place of those that were typed. */
  actionWith(dice: string): string;
  readonly intent?: string;
}

/** For dice that rollers read in different ways: a button for each reading, which sends the form with it. */
export function Offers({ typed, actionWith, intent = 'send' }: Props): JSX.Element | null {
  const read = typed.trim() === '' ? undefined : attempt(() => readDice(typed.trim()));
  const { offers, comment } = (read instanceof Refusal ? read.extra : {}) as { offers?: string[]; comment?: string };
  if (!offers) return null;
  return (
    <p class="actions offers">
      <span class="hint">Send it with</span>
      {offers.map((offer) => (
        <button
          type="submit"
          class="small quiet"
          name="_do"
          value={intent}
          formaction={actionWith(comment ? `${offer} # ${comment}` : offer)}
        >
          {offer}
        </button>
      ))}
    </p>
  );
}
