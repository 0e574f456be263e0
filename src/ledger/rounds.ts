import type { Entry } from '../core/proof/entry.ts';

/** An entry that began a round or a scene, and its time. */
export type RoundStart = readonly [seq: number, at: string];

/** More than the last, since a void can take a round back. Each costs about 10 bytes in every snapshot. */
const KEPT = 24;

export function noteRound(rounds: readonly RoundStart[], { seq, at, events }: Entry): readonly RoundStart[] {
  const begins = seq === 0 || events.some(({ type }) => type === 'round-started' || type === 'scene-started');
  return begins ? [...rounds.slice(1 - KEPT), [seq, at]] : rounds;
}

/** When the present round began, leaving out the entries that do not count. */
export const roundBegan = (rounds: readonly RoundStart[], counts: (seq: number) => boolean): string =>
  (rounds.findLast(([seq]) => counts(seq)) ?? rounds[0])?.[1] ?? '';
