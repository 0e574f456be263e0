import { BOOK_LIMITS } from '../limits.ts';
import { cutText, type Formula, inWords } from '../values.ts';
import { formula } from './formula.ts';
import { fail, type Part, textOf } from './part.ts';
import type { Scope } from './scope.ts';
import { need, sourceFrom, takeHere } from './source.ts';

/** Text in which each `{formula}` is replaced by its value. */
export function wordsOf(part: Part, scope: Scope): Formula<string> {
  const source = sourceFrom(part, scope, textOf(part, BOOK_LIMITS.formula));
  const pieces: Formula[] = [];
  while (source.at < source.text.length) {
    const plain = takeHere(source, /[^{}]+/y);
    if (plain) pieces.push(() => plain);
    else if (takeHere(source, /\{/y)) {
      pieces.push(formula(source).run);
      need(source, /\}/y, '“}”');
    } else fail(part, 'has a “}” that closes no formula');
  }
  return (frame) => {
    let words = '';
    for (const piece of pieces) if (words.length < 2 * BOOK_LIMITS.words) words += inWords(piece(frame));
    return cutText(words, BOOK_LIMITS.words);
  };
}
