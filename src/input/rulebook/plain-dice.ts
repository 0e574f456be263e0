import { LIMITS } from '../../core/rules/limits.ts';
import { normalDice } from '../../core/rulesets/custom/schemas.ts';

/** Plain dice as they were typed, in their normal spelling. What is not plain dice is left for validation to name. */
export function plainDiceTyped(typed: string): string {
  if (typed.length > 4 * LIMITS.name) return typed;
  const plain = typed
    .normalize('NFKC')
    .replace(/[\u2010-\u2015\u2212]/g, '-')
    .replace(/\s+/g, ' ')
    .trim();
  return normalDice(plain || '0') ?? typed;
}
