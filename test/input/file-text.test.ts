import { expect, test } from 'vitest';
import { fileText } from '../../src/input/file-text.ts';

test.each([
  ['Windows-1252', Buffer.from('Tasha\x92s \x93Laugh\x94 \x96 Zo\xeb', 'latin1')],
  ['UTF-8', Buffer.from('Tasha’s “Laugh” – Zoë')],
  ['UTF-16', Buffer.from('\ufeffTasha’s “Laugh” – Zoë', 'utf16le')],
])('quotation marks, dashes and accents are read from %s', (_, file) => {
  expect(fileText(file)).toBe('Tasha’s “Laugh” – Zoë');
});
