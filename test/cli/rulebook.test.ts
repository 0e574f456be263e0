import { writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readRulebook } from '../../src/input/rulebook/read.ts';
import { HEDGE } from '../core/rulesets/custom/books.ts';
import { terminal } from '../support/cli.ts';

const { path, run } = terminal();
const BOOK = HEDGE.replace('Hedge magic', 'Magie légère');
const WINDOWS = BOOK.replaceAll('\n', '\r\n');

test.each([
  ['UTF-8 with a BOM', Buffer.from(`\ufeff${WINDOWS}`)],
  ['UTF-16', Buffer.from(`\ufeff${WINDOWS}`, 'utf16le')],
  ['Windows-1252', Buffer.from(WINDOWS, 'latin1')],
])('a book saved as %s is read as it was written', async (_, bytes) => {
  writeFileSync(path('book.yaml'), bytes);

  const { status, stdout } = await run(['rulebook', 'check', 'book.yaml', '--json']);

  expect([status, JSON.parse(stdout)]).toEqual([0, { valid: true, errors: [], rulebook: readRulebook(BOOK) }]);
});

test('a bundled book can be copied, and an error in the copy is named by its line', async () => {
  const { stdout: book } = await run(['rulebook', 'show', 'mana']);
  writeFileSync(path('mine.yaml'), book.replace('6 + wits', '6 + wit'));

  const { status, stdout } = await run(['rulebook', 'check', 'mine.yaml']);

  expect([status, stdout]).toEqual([1, expect.stringMatching(/^mine\.yaml:10: sheet\.mana\.counter: .*Nearest: wits/)]);
});
