import fc from 'fast-check';
import { attempt, Refusal } from '../../../src/core/rules/refusal.ts';
import { parseDice } from '../../../src/input/dice/read.ts';

const maybe = (arbitrary, odds = 3) => fc.oneof({ weight: odds, arbitrary: fc.constant('') }, arbitrary);
const words = (...parts) =>
  fc.tuple(...parts.map((part) => (typeof part === 'string' ? fc.constant(part) : part))).map((all) => all.join(''));
const from = (min, max) => fc.integer({ min, max });
const oneOf = (list) => fc.constantFrom(...list.split(' '));

function pools(most) {
  return fc.tuple(from(1, most.count), from(2, most.sides)).chain(([count, sides]) => {
    const face = from(1, sides);
    const condition = words(oneOf('= >= <='), face);
    const named = (names, odds) => (names ? maybe(words(oneOf(names), condition), odds) : '');
    const plain = words(
      `${count}d(${sides})`,
      named(most.rerolls, 4),
      most.explosions ? fc.oneof(named(most.explosions, 2), oneOf(most.onTop ?? 'xo')) : '',
      maybe(words(oneOf('min max'), face), 8),
      maybe(words(oneOf('kh kl dh dl'), from(1, count))),
      maybe(words('s', condition, named('ds'), named('f'))),
    );
    const allowed = plain.filter((text) => !(attempt(() => parseDice(text)) instanceof Refusal));
    return fc.oneof({ weight: 9, arbitrary: allowed }, fc.constant(`${count}dF`));
  });
}

/** Typed rolls of every form, whose pools have at most `count` dice of `sides` sides and the suffixes that are named. */
export function rolls(most) {
  const sum = (depth) => {
    const simple = fc.oneof({ weight: 2, arbitrary: pools(most) }, words(from(0, 5)));
    if (depth === 0) return simple;
    const inner = sum(depth - 1);
    return fc.oneof(
      simple,
      words(inner, oneOf('+ + - *'), '(', inner, ')'),
      words('(-(', inner, '))'),
      words(oneOf('floor ceil round'), '((', inner, ')/', from(1, 4), ')'),
      words(oneOf('min max'), '(', inner, ',', inner, ')'),
      words('abs(', inner, ')'),
    );
  };
  return words(
    maybe(words(from(1, most.repeat), '#')),
    '(',
    sum(most.depth),
    ')',
    maybe(words(oneOf('>= <='), from(-2, 12))),
  )
    .map((text) => attempt(() => parseDice(text)))
    .filter((read) => !(read instanceof Refusal));
}

export const anyRoll = rolls({
  depth: 3,
  repeat: 6,
  count: 12,
  sides: 100,
  rerolls: 'ro rr',
  explosions: 'x xo !!',
  onTop: '! !!',
});

const oldTerm = words(
  maybe(from(0, 9), 1),
  oneOf('d d d D'),
  fc.oneof(from(1, 12), oneOf('% F f 20 66 666 1000 006')),
  maybe(fc.constant('!'), 2),
  maybe(words(oneOf('kh kl KH'), maybe(from(1, 3), 1)), 2),
  maybe(words(oneOf('>= <= > < = ≥'), from(0, 13)), 2),
);

/** Text in notation 1, most of which release 1.0.0 accepts, sometimes with one character put in. */
export const oldText = fc
  .tuple(
    words(maybe(oneOf('+ -')), oldTerm),
    fc.array(words(oneOf('+ - −'), fc.oneof(oldTerm, words(from(0, 20)))), { maxLength: 3 }),
    maybe(fc.constantFrom(...'  \u00a0(#*s!d1２'), 2),
    fc.nat(),
  )
  .map(([first, others, stray, place]) => {
    const characters = [...first, ...others.join('')];
    return characters.toSpliced(place % (characters.length + 1), 0, stray).join('');
  });
