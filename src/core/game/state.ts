import type { Table } from '../rules/table.ts';

export type Visibility = 'unlisted' | 'private';

export interface Dispute {
  /** The entry in dispute. */
  readonly entry: number;
  /** The entry that raised it, and its seat. */
  readonly seq: number;
  readonly seat: number;
  readonly closed?: { readonly seq: number; readonly verdict: 'stands' | 'corrected' | 'voided' };
}

/** From an entry's seq to that of the entry that did something to it. */
export type MarkedBy = Readonly<Record<number, number>>;

/** A game after entry `seq`: the fold of its entries, and plain JSON. A void rewinds only its `Table`, less seats. */
export interface GameState extends Table {
  readonly seq: number;
  readonly at: string;
  /** The first entry of edition `v`. */
  readonly editionSince: number;
  readonly name: string;
  readonly ruleset: string;
  readonly visibility: Visibility;
  readonly closed: boolean;
  /** The names of casters who have left, for the entries that speak of them. */
  readonly formerCasters: Readonly<Record<string, string>>;
  /** How many rolls have been made, by `counterKey`. */
  readonly rolls: Readonly<Record<string, number>>;
  readonly disputes: readonly Dispute[];
  readonly voided: MarkedBy;
  readonly revealed: MarkedBy;
  readonly redacted: MarkedBy;
}

export const BEFORE_CREATION: GameState = {
  v: 1,
  editionSince: 0,
  seq: -1,
  at: '',
  name: '',
  ruleset: '',
  visibility: 'private',
  closed: false,
  houseRules: {},
  scene: { kind: 'downtime', round: 1 },
  seats: [],
  casters: [],
  prompts: [],
  formerCasters: {},
  rolls: {},
  disputes: [],
  voided: {},
  revealed: {},
  redacted: {},
};

export const counterKey = (seat: number, secret: boolean): string => (secret ? `${seat}-secret` : `${seat}`);

/** The number of a seat's next roll. */
export const nextRoll = (state: GameState, seat: number, secret: boolean): number =>
  state.rolls[counterKey(seat, secret)] ?? 0;

export const openDisputes = (state: GameState): Dispute[] => state.disputes.filter((dispute) => !dispute.closed);
