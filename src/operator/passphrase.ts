import { randomInt } from 'node:crypto';
import { ZxcvbnFactory } from '@zxcvbn-ts/core';
import { adjacencyGraphs, dictionary } from '@zxcvbn-ts/language-common';
import { normalised } from './encryption.ts';

const SHORTEST = 12;

/** zxcvbn's best score: over 10¹⁰ guesses, each of which costs an attacker one scrypt of 256 MB. */
const STRONG = 4;

/** Why a new passphrase would not guard a backup that got into other hands, or undefined if it would. */
export function weaknessOf(passphrase: string): string | undefined {
  const text = normalised(passphrase);
  if ([...text].length < SHORTEST) return `it has fewer than ${SHORTEST} characters`;
  const judge = new ZxcvbnFactory({ dictionary, graphs: adjacencyGraphs });
  const { score } = judge.check(text, ['casting', 'ledger', 'casting-ledger', 'backup', 'passphrase']);
  return score < STRONG ? 'it is made of common words or patterns, and would soon be guessed' : undefined;
}

/** Six words from a list of 7,776: 77 bits. */
export function makePassphrase(): string {
  const words = dictionary['diceware-common'];
  return Array.from({ length: 6 }, () => words[randomInt(words.length)]).join('-');
}
