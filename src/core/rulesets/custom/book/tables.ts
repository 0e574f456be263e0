import { BOOK_LIMITS } from '../limits.ts';
import { hasDie, readPlainDice } from '../plain-dice.ts';
import { MOST, type Stored, type Type, type Value } from '../values.ts';
import { A_TYPE } from './formula.ts';
import { checkKey, fail, inside, integerOf, isInteger, isMap, listOf, type Part, textOf, wrongKind } from './part.ts';
import type { Table } from './scope.ts';

/** A table's levels, as functions from a key to the next. The last gives the index of a cell. */
type Level = (key: Value) => Level | number | undefined;

const MISSES: Readonly<Record<Type, Value>> = { number: 0, flag: false, text: '', dice: [] };

function cellOf(part: Part): Stored {
  const { value } = part;
  if (value === null) return wrongKind(part, 'a number, a flag or text');
  return typeof value === 'number' ? integerOf(part) : typeof value === 'boolean' ? value : textOf(part);
}

const typeOf = (cell: Stored): Type =>
  typeof cell === 'number' ? 'number' : typeof cell === 'boolean' ? 'flag' : 'text';

/** Finds what is under the greatest key that is not above a number. */
function stepped(steps: readonly (readonly [number, Level | number])[]): Level {
  const rising = steps.toSorted(([a], [b]) => a - b);
  return (key) => {
    let [low, high] = [0, rising.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((rising[middle]?.[0] as number) <= (key as number)) low = middle + 1;
      else high = middle;
    }
    return low > 0 ? rising[low - 1]?.[1] : undefined;
  };
}

export function tableOf(table: Part): Table {
  const cells: { readonly part: Part; readonly cell: Stored }[] = [];
  const levels: Table['levels'][number][] = [];
  const uneven = (part: Part): never => fail(part, 'every cell of a table must be equally deep');

  function read(part: Part, depth: number): Level | number {
    const { value } = part;
    if (!isMap(value) && !Array.isArray(value)) {
      if (depth === 0) wrongKind(part, 'a list or a map');
      return depth === levels.length ? cells.push({ part, cell: cellOf(part) }) - 1 : uneven(part);
    }
    if (depth === BOOK_LIMITS.tableDepth) fail(part, `a table nests at most ${BOOK_LIMITS.tableDepth} deep`);
    if (depth === levels.length && cells.length > 0) uneven(part);
    const keys = Object.keys(value);
    if (keys.length === 0) fail(part, 'no part of a table can be empty');
    const numbered = keys.filter(isInteger).length;
    if (numbered > 0 && numbered < keys.length) fail(part, 'its keys must be all whole numbers, or none');
    const level = numbered > 0 ? 'number' : 'text';
    levels[depth] ??= level;
    if (levels[depth] !== level) fail(part, `is looked up by ${A_TYPE[level]}, unlike the parts beside it`);

    if (!isMap(value)) {
      const items = listOf(part, 'cells').map((item) => read(item, depth + 1));
      return (key) => ((key as number) >= 1 ? items[(key as number) - 1] : undefined);
    }
    const entries = keys.map((key) => {
      const inner = inside(part, key, value[key]);
      if (numbered > 0 && (String(Number(key)) !== key || Math.abs(Number(key)) > MOST)) {
        fail(inner, `a key must be from ${-MOST} to ${MOST}, with no plus sign or leading zero`);
      }
      return [checkKey(inner, key), read(inner, depth + 1)] as const;
    });
    if (numbered > 0) return stepped(entries.map(([key, inner]) => [Number(key), inner]));
    const byKey = new Map<Value, Level | number>(entries);
    return (key) => byKey.get(key);
  }

  const top = read(table, 0);
  const dice = cells.map(({ cell }) => readPlainDice(String(cell)));
  const holdsDice = dice.every((one) => one !== undefined) && dice.some(hasDie);
  const type = holdsDice ? 'dice' : typeOf(cells[0]?.cell as Stored);
  const odd = !holdsDice && cells.find(({ cell }) => typeOf(cell) !== type);
  if (odd) fail(odd.part, 'the cells of a table must be all numbers, all flags, all text or all plain dice');
  const values: readonly Value[] = holdsDice ? dice : cells.map(({ cell }) => cell);
  return {
    is: 'table',
    type,
    levels,
    cell(keys) {
      let found: ReturnType<Level> = top;
      for (const key of keys) found = (found as Level | undefined)?.(key);
      return found === undefined ? MISSES[type] : (values[found as number] as Value);
    },
  };
}
