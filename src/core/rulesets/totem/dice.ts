import type { Pairs } from './house-rules.ts';

/** The rules that read dice. Casts and their odds both come from these. */

export const FACES: readonly number[] = [1, 2, 3, 4, 5, 6];

/** What the `count` Spell Dice that show one face add to a total. */
export type Score = (face: number, count: number) => number;

export const sumScore: Score = (face: number, count: number): number => face * count;

export const exhaustedScore: Score = (face: number, count: number): number => (face >= 4 ? count : 0);

/** Each pair is a mishap. A lone die cannot pair, so its 6 is one. */
export const mishapScore =
  (invested: number, pairs: Pairs): Score =>
  (face: number, count: number): number => {
    if (invested === 1) return face === 6 ? count : 0;
    const disjoint = Math.floor(count / 2);
    return pairs === 'disjoint' ? disjoint : Math.min(1, disjoint);
  };

export const totalOf = (faces: readonly number[], score: Score): number =>
  FACES.reduce((total, face) => total + score(face, faces.filter((rolled) => rolled === face).length), 0);

export const SOUL_RESULTS = ['fails', 'works', 'works-with-mishap'] as const;
export type SoulResult = (typeof SOUL_RESULTS)[number];

export function soulResult(face: number): SoulResult {
  if (face === 1) return 'fails';
  return face === 6 ? 'works-with-mishap' : 'works';
}

/** The mishap table, from 1 to 6. */
export const MISHAPS = ['shunned', 'astray', 'condition', 'damage', 'mutation', 'twice'] as const;
export type Mishap = (typeof MISHAPS)[number];

export const mishapOn = (face: number): Mishap => MISHAPS[face - 1] as Mishap;

/** Sixes could go on for ever, and an entry cannot. */
export const MAX_TABLE_ROLLS = 100;

export interface TableRoll {
  face: number;
  /** A Condition's length. */
  rounds?: number;
  /** The face rolled on the table of Mutations, if the game has one. */
  mutation?: number;
}

/** Rolls one mishap to its end, depth first. `mutationSides` is the length of the game's table of Mutations. */
export function rollMishap(
  roll: (sides: number) => number,
  mutationSides: number | undefined,
): { rolls: TableRoll[]; stopped?: true } {
  const rolls: TableRoll[] = [];
  let owed = 1;
  while (owed > 0 && rolls.length < MAX_TABLE_ROLLS) {
    const face = roll(6);
    const mishap = mishapOn(face);
    owed += mishap === 'twice' ? 1 : -1;
    if (mishap === 'condition') rolls.push({ face, rounds: roll(6) });
    else if (mishap === 'mutation' && mutationSides !== undefined) rolls.push({ face, mutation: roll(mutationSides) });
    else rolls.push({ face });
  }
  return owed > 0 ? { rolls, stopped: true } : { rolls };
}
