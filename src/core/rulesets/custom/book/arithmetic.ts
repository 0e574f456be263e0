import { type Formula, MOST } from '../values.ts';

/** One operand of a sum of products, with the sign before it. The first has a plus. */
export interface Link {
  readonly sign: string;
  /** Where its value is, if it is a name. */
  readonly slot?: number;
  readonly run: Formula<number>;
}

/** Works out products first, and each from left to right. It is one loop, since an action can have millions of operands. */
export function chained(links: readonly Link[]): Formula<number> {
  const [most, { length }] = [MOST, links];
  const signs = Uint8Array.from(links, ({ sign }) => '+-*/%'.indexOf(sign));
  const slots = Int32Array.from(links, ({ slot = -1 }) => slot);
  const cut = (value: number): number => (value > most ? most : value < -most ? -most : value | 0);
  return (frame) => {
    let sum = 0;
    let product = 0;
    let minus = false;
    for (let at = 0; at < length; at++) {
      const slot = slots[at] as number;
      const sign = signs[at] as number;
      const operand = slot < 0 ? (links[at] as Link).run(frame) : (frame[slot] as number);
      if (sign < 2) {
        sum = cut(minus ? sum - product : sum + product);
        product = operand;
        minus = sign === 1;
      } else if (sign === 2) product = cut(product * operand);
      else if (operand === 0) product = 0;
      else if (sign === 3) product = Math.floor(product / operand) | 0;
      else product = (product - Math.floor(product / operand) * operand) | 0;
    }
    return cut(minus ? sum - product : sum + product);
  };
}
