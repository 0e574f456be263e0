import { expect, it } from 'vitest';
import { bookText } from '../../src/input/book-text.ts';
import { readRulebook } from '../../src/input/rulebook/read.ts';
import { BUNDLED_BOOKS } from '../../src/input/rulebook/shelf.ts';

it.each(BUNDLED_BOOKS)('writes $id with its comments, and a changed copy so that it reads back', ({ id, yaml }) => {
  expect(bookText(readRulebook(id))).toBe(yaml);
  const changed = { ...readRulebook(id), name: 'Ours' };
  expect(readRulebook(bookText(changed))).toEqual(changed);
  expect(bookText(changed)).toMatch(/^name: Ours\n[\s\S]*\nactions:\n {2}\w+:\n/);
});

it('keeps what YAML would take for something else', () => {
  const book = readRulebook({
    name: 'null',
    tables: { set: [{ a: 1 }, { b: 2 }], steps: { '-1': 'no', 10: '1.5' } },
    sheet: { tables: { text: '' }, mood: { choice: ['true', '1', 'a, b', '# c'] }, hp: { counter: 'max(1, 2)' } },
    actions: { add: { steps: [{ set: { tables: '{hp}' } }, { if: "'a' == 'b'", say: '{mood}: [x]' }] } },
  });
  expect(readRulebook(bookText(book))).toEqual(book);
});
