import { expect } from 'vitest';
import { parseDice } from '../../../src/rules/dice/notation.ts';
import { rollDice } from '../../../src/rules/dice/roll.ts';

/** Rolls `text`, which must draw exactly these faces. */
export function rolled(text, faces) {
  let drawn = 0;
  const result = rollDice(parseDice(text), () => faces[drawn++]);
  expect(drawn).toBe(faces.length);
  return result;
}

/** Rolls `text` with every die on its highest face. */
export const rolledHighest = (text) => rollDice(parseDice(text), (sides) => sides);
