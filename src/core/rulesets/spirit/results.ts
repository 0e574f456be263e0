/** The four results of a check, and what each means to a binding, an evocation and an abjuration. */

export const BOTCH = 0;
export const SACRIFICE = 1;
const SUCCESS = 2;
export const TRIUMPH = 3;

export const RESULT_NAMES = ['Botch', 'Sacrifice', 'Success', 'Triumph'] as const;

export const RESULTS: readonly number[] = [BOTCH, SACRIFICE, SUCCESS, TRIUMPH];

export const resultName = (result: number): string => RESULT_NAMES[result] ?? String(result);

/** A check's result is the number of bands that its margin, 2d6 + ability − TN, reaches. */
export const resultOf = (margin: number, bands: readonly number[]): number =>
  bands.filter((least) => margin >= least).length;

export const halved = (might: number): number => Math.floor(might / 2);

/** What each cast costs under a binding. A Botch binds nothing. */
export const CAST_COSTS: Readonly<Record<number, { times: number; words: string }>> = {
  [SACRIFICE]: { times: 2, words: 'at double cost' },
  [SUCCESS]: { times: 1, words: 'at normal cost' },
  [TRIUMPH]: { times: 0, words: 'at no cost' },
};

/** Multipliers of Might. A Sacrifice has none: it waits for a choice. */
type MightTable = Readonly<Record<number, number>>;

export const EVOKED: MightTable = { [BOTCH]: 1, [SUCCESS]: 1, [TRIUMPH]: 2 };
export const ABJURED: MightTable = { [BOTCH]: 2, [SUCCESS]: 1 / 2, [TRIUMPH]: 0 };

/** The Might after a result, rounded down; `undefined` after a Sacrifice. */
export function mightAfter(table: MightTable, result: number, might: number): number | undefined {
  const times = table[result];
  return times === undefined ? undefined : Math.floor(might * times);
}
