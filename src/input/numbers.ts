/** Hyphens, dashes and minus signs: a phone may put any of them where "-" was typed. */
const WHOLE = /^(?:\+|([-\u2010-\u2014\u2212]))?\s*(\p{Nd}{1,15})$/u;

/** Unicode keeps each script's digits in a run from 0 to 9, and some of those runs touch. */
function digitOf(digit: string): number {
  const code = digit.codePointAt(0) as number;
  let zero = code;
  while (/\p{Nd}/u.test(String.fromCodePoint(zero - 1))) zero--;
  return (code - zero) % 10;
}

/** A whole number as people type it, in any script's digits. Undefined for anything else, such as "1,000" or "2²". */
export function wholeNumber(typed: string): number | undefined {
  const bare = typed.replace(/\p{Cf}/gu, '').replace(/[＋－]/g, (sign) => sign.normalize('NFKC'));
  const [, minus, digits] = WHOLE.exec(bare.trim()) ?? [];
  if (digits === undefined) return undefined;
  const size = Number([...digits].map(digitOf).join(''));
  return minus && size > 0 ? -size : size;
}
