import fc from 'fast-check';
import { expect, test } from 'vitest';
import { listable, readList } from '../../../src/input/lists.ts';

const named = (...names) => names.map((name) => ({ id: name, name }));
const KNOWN = named('Mira', 'Grub, the Elder', 'Unit: 7', '"Lucky" Pete, Jr');
const names = (text, known = KNOWN) => readList('targets', text, known).map(({ name }) => name);

test.each([
  ['Mira, Rat', ['Mira', 'Rat']],
  ['  Mira ;Rat,, Rat , ', ['Mira', 'Rat', 'Rat']],
  ['\ufeffMira\r\nRat\r\n', ['Mira', 'Rat']],
  ['Mira\rRat', ['Mira', 'Rat']],
  ['Mira,\nRat', ['Mira', 'Rat']],
  ['Mi\nra', ['Mi', 'ra']],
  ['Mira，Rat', ['Mira', 'Rat']],
  ['grub,the  elder, Mira', ['grub,the  elder', 'Mira']],
  ['"Tall, dark stranger", Mira', ['Tall, dark stranger', 'Mira']],
  ['“Tall, dark stranger”, “Rat”', ['Tall, dark stranger', 'Rat']],
  ['"Red" Meg, "Old" Tom', ['"Red" Meg', '"Old" Tom']],
  ['"Lucky" Pete, Jr, Mira', ['"Lucky" Pete, Jr', 'Mira']],
  ['Rat: 2', ['Rat: 2']],
])('%j is read as %j', (text, expected) => {
  expect(names(text)).toEqual(expected);
});

test('a number after a name is read apart, unless it belongs to a known name', () => {
  expect(readList('targets', 'Hound: 2, Rat=0, Unit: 7, "Big, bad wolf" : 3, Goblin (2)', KNOWN, true)).toEqual([
    { name: 'Hound', number: 2 },
    { name: 'Rat', number: 0 },
    { name: 'Unit: 7' },
    { name: 'Big, bad wolf', number: 3 },
    { name: 'Goblin (2)' },
  ]);
});

test('a text that is one known name and also two is refused, until quotation marks settle it', () => {
  const known = named('Ash', 'Oak', 'Ash, Oak');

  expect(() => names('Ash, Oak', known)).toThrow('is one name, and also several');
  expect(names('"Ash, Oak"', known)).toEqual(['Ash, Oak']);
  expect(names('"Ash", "Oak"', known)).toEqual(['Ash', 'Oak']);
});

test('a list of hundreds of names is refused', () => {
  expect(() => names('a,'.repeat(3000))).toThrow('too many names');
});

test('known names, written as autocomplete writes them, read back as themselves', () => {
  const tail = fc.string({ unit: fc.constantFrom(...'ab,;":=1'), maxLength: 8 });
  const someNames = fc.array(tail, { minLength: 1, maxLength: 5 }).map((all) => all.map((one, at) => `N${at}${one}`));

  fc.assert(
    fc.property(someNames, (all) => {
      expect(readList('targets', all.map(listable).join(', '), named(...all), true)).toEqual(
        all.map((name) => ({ name })),
      );
    }),
    { seed: 8, numRuns: 300 },
  );
});
