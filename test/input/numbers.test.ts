import { expect, test } from 'vitest';
import { wholeNumber } from '../../src/input/numbers.ts';

test.each([
  [['4', '+4', ' + 4 ', '＋４', '٤', '۴', '४', '𝟜', '004'], 4],
  [['-12', '−12', '–12', '— 12', '－１２', '\u200e-١٢'], -12],
  [['0', '-0'], 0],
  [['', '-', '1.5', '1,000', '1 2', '2²', '½', '1e3', '0x10', '--1', '9'.repeat(16)], undefined],
])('%j read as %j', (spellings, number) => {
  for (const typed of spellings) expect(wholeNumber(typed), typed).toBe(number);
});
