import type { Condition, Expression, Formula, Pool, Term } from './expression.ts';
import { explodesOnTop } from './normal-form.ts';

/** Writes the normal spelling of notation 2. */

/** One die of this many sides is bracketed, since many games read `d66` as two dice that give a digit each. */
export const DIGIT_DICE: readonly number[] = [66, 666];

export const conditionText = ({ comparison, n }: Condition): string => `${comparison}${n}`;

function explosionText(pool: Pool): string {
  if (!pool.explode) return '';
  const { name, on } = pool.explode;
  if (name === 'xo' || !explodesOnTop(pool)) return name + conditionText(on);
  return name === 'x' ? '!' : '!!';
}

export function poolText(pool: Pool): string {
  const { count, sides, fudge, reroll, min, max, keep, success, double, failure } = pool;
  return [
    `${count}d`,
    fudge ? 'F' : count === 1 && DIGIT_DICE.includes(sides) ? `(${sides})` : sides,
    reroll && reroll.name + conditionText(reroll.on),
    explosionText(pool),
    min && `min${min}`,
    max && `max${max}`,
    keep && keep.name + keep.count,
    success && `s${conditionText(success)}`,
    double && `ds${conditionText(double)}`,
    failure && `f${conditionText(failure)}`,
  ].join('');
}

const bracketed = (formula: Formula): string =>
  formula.kind === 'sum' ? `(${formulaText(formula)})` : formulaText(formula);

const termText = ({ sign, of }: Term, index: number): string => (sign < 0 ? '-' : index > 0 ? '+' : '') + bracketed(of);

export function formulaText(formula: Formula): string {
  switch (formula.kind) {
    case 'pool':
      return poolText(formula);
    case 'number':
      return String(formula.n);
    case 'sum':
      return formula.terms.map(termText).join('');
    case 'product':
      return formula.of.map(bracketed).join('*');
    case 'quotient':
      return `${formula.rounding}(${bracketed(formula.of)}/${formula.by})`;
    case 'call':
      return `${formula.name}(${formula.of.map(formulaText).join(',')})`;
  }
}

/** A roll in normal form, with its spelling. */
export function spelled(repeat: number, sum: Formula, test?: Condition): Expression {
  const body = test ? `(${formulaText(sum)})${conditionText(test)}` : formulaText(sum);
  return { text: repeat === 1 ? body : `${repeat}#${body}`, repeat, sum, test };
}
