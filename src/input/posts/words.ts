import { Refusal } from '../../core/rules/refusal.ts';

/** What follows a command's name, in its parts: `Cinder Lash at the warden tier=3`. Values keep their quotation marks. */
export interface Words {
  readonly main: string;
  readonly targets?: string;
  readonly fields: readonly (readonly [name: string, value: string])[];
}

export function misread(detail: string): never {
  throw new Refusal('invalid', 'invalid-post', detail);
}

const DOUBLE = '"“”„‟«»＂';
const SINGLE = "'‘’‚";

/**
 * A run in quotation marks, a word or a sign. A single mark quotes only from the start of a word to the end of one,
 * since it is also an apostrophe.
 */
const PIECE = new RegExp(
  `[${DOUBLE}][^${DOUBLE}]*[${DOUBLE}]|[${SINGLE}].{0,2000}?[${SINGLE}](?=$|[\\s,;])|[^\\s=,;${DOUBLE}]+|\\S`,
  'gu',
);
const QUOTED = new RegExp(`^(?:[${DOUBLE}]([^${DOUBLE}]*)[${DOUBLE}]|[${SINGLE}](.*)[${SINGLE}])$`, 'u');
const THEN_QUOTED = new RegExp(`^([^${DOUBLE}#]+) ([${DOUBLE}].*[${DOUBLE}])$`, 'u');

export function unquoted(typed: string): string {
  const [, double, single] = QUOTED.exec(typed) ?? [];
  return (double ?? single ?? typed).trim();
}

/** `2d6 "Attack 2"`, with the label marked as a comment. */
export const withLabelMarked = (dice: string): string =>
  dice.replace(THEN_QUOTED, (_, roll: string, label: string) => `${roll} # ${unquoted(label)}`);

/** Dice have `=` in them too: `d10s=10`. */
const FIELD_NAME = /^(?!d[\d%]|df\b)[a-z][\w.-]*$/i;

/** A value runs to the next field, so one that has spaces needs quotation marks only if it could be misread. */
export function wordsOf(text: string, takesTargets: boolean, isField: (name: string) => boolean): Words {
  const pieces = [...text.matchAll(PIECE)];
  const cuts: { readonly name?: string; readonly start: number; readonly from: number }[] = [];
  let aimed = !takesTargets;
  pieces.forEach(({ 0: piece, index: start }, place) => {
    const [next, end] = [pieces[place + 1], start + piece.length];
    if (piece.length === 1 && DOUBLE.includes(piece) && !/\d/.test(text.charAt(start - 1))) {
      misread('A quotation mark is never closed.');
    }
    // The first word of a value is never a field, or `at`.
    if (pieces[place - 1]?.[0] === '=' && cuts.at(-1)?.from === (pieces[place - 1]?.index as number) + 1) return;
    if (next?.[0] === '=' && FIELD_NAME.test(piece) && (next.index === end || isField(piece))) {
      cuts.push({ name: piece, start, from: next.index + 1 });
    } else if (!aimed && piece.toLowerCase() === 'at') {
      aimed = true;
      cuts.push({ start, from: end });
    }
  });
  const between = (from: number, to?: number): string =>
    text
      .slice(from, to)
      .trim()
      .replace(/ ?[,;]$/, '');
  const parts = cuts.map(({ name, from }, index) => [name, between(from, cuts[index + 1]?.start)] as const);
  return {
    main: between(0, cuts[0]?.start),
    targets: parts.find(([name]) => name === undefined)?.[1],
    fields: parts.flatMap(([name, value]) => (name === undefined ? [] : [[name, value] as const])),
  };
}
