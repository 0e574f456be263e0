import { conditionText } from '../../core/dice/spelling.ts';
import type { Edit, Reading, Scanner } from './scanner.ts';
import type { Suffix } from './suffixes.ts';

/** The pool that a suffix belongs to. */
export interface Surroundings {
  /** Its highest face. */
  readonly top: number;
  readonly suffixes: readonly Suffix[];
  /** Where the roll's body begins. */
  readonly body: number;
}

/** A suffix that rollers read differently. It is refused, and each reading is offered. */
interface Doubt {
  applies(suffix: Suffix, pool: Surroundings): boolean;
  readonly problem: string;
  /** What to put in its place, or else the edits to make. */
  readings(suffix: Suffix, pool: Surroundings): readonly (string | Reading)[];
}

/** What follows a suffix's name, as a condition. `alone` is the face that it means with nothing after it. */
const conditionOf = ({ n, on }: Suffix, alone: number): string => (on ? conditionText(on) : `=${n ?? alone}`);

/** The reading in which a suffix is a test of all that comes before it. */
export const asTest = ({ at, end }: Suffix, body: number, comparison: string): Reading => [
  [body, body, '('],
  [at, end, `)${comparison}`],
];

/** The space keeps the new name from running into a name before it. */
export const inPlaceOf = ({ at, end }: Suffix, text: string): Edit => [at, end, text && ` ${text}`];

/** Each of these is only found in the roller whose `cs` counts successes. */
const BESIDE_A_COUNTING_CS = ['x', 'xo', 'df'];

const DOUBTS: readonly Doubt[] = [
  {
    applies: ({ name }) => name === 'r',
    problem: 'r rerolls once in some rollers and again and again in others',
    readings: (suffix) => [`ro${suffix.n ?? conditionOf(suffix, 1)}`, `rr${conditionOf(suffix, 1)}`],
  },
  {
    applies: ({ name, n = 0 }) => (name === 'ro' || name === 'f') && n > 1,
    problem: 'this means the one face in some rollers, and every face up to it in others',
    readings: ({ name, n }) => [`${name}=${n}`, `${name}<=${n}`],
  },
  {
    applies: ({ name, on }) => name === '!' && on !== undefined,
    problem: 'a comparison after ! says which faces explode in some rollers, and which succeed in others',
    readings: (suffix, { top }) => [`x${conditionOf(suffix, top)}`, `x s${conditionOf(suffix, top)}`],
  },
  {
    applies: ({ name }) => name === 'e',
    problem: 'e explodes again and again in some rollers and once in others',
    readings: (suffix, { top }) => [`x${conditionOf(suffix, top)}`, `xo${conditionOf(suffix, top)}`],
  },
  {
    applies: ({ name, n }) => name === 'x' && n !== undefined,
    problem: 'x and a number multiplies, explodes or counts, depending on the roller',
    readings: ({ n }, { top }) => [`*${n}`, `x=${n}`, `s>=${n}ds=${top}`],
  },
  {
    applies: ({ name }, { suffixes }) =>
      name === 'cs' && !suffixes.some((other) => BESIDE_A_COUNTING_CS.includes(other.name)),
    problem: 'cs counts successes in some rollers, and only marks a critical in others',
    readings: (suffix, { top }) => [`s${conditionOf(suffix, top)}`, ''],
  },
  {
    applies: ({ name, means, n }, { top }) => name === 't' && means === 's' && n === top,
    problem: 't with the highest face counts it once in some rollers and twice in others',
    readings: ({ n }) => [`s>=${n}`],
  },
  {
    applies: ({ name, means, n = 0 }, { top }) => name === 't' && means === 's' && n > top,
    problem: 't counts single dice, and no face is that high',
    readings: (suffix, { body }) => [asTest(suffix, body, `>=${suffix.n}`), `s>=${suffix.n}`],
  },
  {
    applies: ({ means, n }, { top }) => means === 'ds' && n !== undefined && n !== top,
    problem: 'this doubles the one face in some rollers, and every face from it up in others',
    readings: ({ n }) => [`ds=${n}`, `ds>=${n}`],
  },
];

export function refuseDoubts(input: Scanner, pool: Surroundings): void {
  for (const suffix of pool.suffixes) {
    const doubt = DOUBTS.find(({ applies }) => applies(suffix, pool));
    if (!doubt) continue;
    const readings = doubt
      .readings(suffix, pool)
      .map((reading) => (typeof reading === 'string' ? [inPlaceOf(suffix, reading)] : reading));
    input.fail(doubt.problem, suffix.at, readings);
  }
}
