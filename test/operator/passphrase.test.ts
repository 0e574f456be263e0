import { expect, test } from 'vitest';
import { makePassphrase, weaknessOf } from '../../src/operator/passphrase.ts';

test.each([
  ['a', 'fewer than 12'],
  ['k9#vQ!2m          ', 'fewer than 12'],
  ['e\u0301'.repeat(3).concat('x7#qW9!z'), 'fewer than 12'],
  ['password1234', 'guessed'],
  ['qwertyuiop12345', 'guessed'],
  ['a'.repeat(40), 'guessed'],
  ['casting-ledger-backup', 'guessed'],
])('%j is weak', (passphrase, reason) => {
  expect(weaknessOf(passphrase)).toContain(reason);
});

test.each(['the lantern owes nine herons', '火の玉は夜に踊るらしいよ本当に', 'Vq7!mz0#Lp2w'])(
  '%j will do',
  (passphrase) => {
    expect(weaknessOf(passphrase)).toBeUndefined();
  },
);

test('one that is made is new each time, and passes', () => {
  const made = [makePassphrase(), makePassphrase()];

  expect(made[0]).toMatch(/^[a-z]+(-[a-z]+){5,}$/);
  expect(made[0]).not.toBe(made[1]);
  expect(made.map(weaknessOf)).toEqual([undefined, undefined]);
});
