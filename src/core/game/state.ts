import type { Fields, Table } from '../rules/table.ts';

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

export interface Tag {
  readonly tag: string;
  /** Rounds left, counting this one. */
  readonly rounds?: number;
}

/** A place in the order of a fight. */
export interface Place {
  readonly id: string;
  readonly total?: number;
}

/** The game was put back from a backup. */
export interface Restore {
  /** The entry that says so, and its time. */
  readonly seq: number;
  readonly at: string;
  readonly backupAt: string;
  /** That entry's leaf, in hex: the dice follow from it until the next restore. */
  readonly leaf: string;
}

/** All that a void or an amendment rewinds, but for the seats. */
export interface Play extends Table {
  /** In its stored form, if the ruleset takes one. */
  readonly rulebook?: Fields;
  /** Empty until a GM sets one. */
  readonly initiative: readonly Place[];
  /** The casters and foes who have ended their turn in this round. */
  readonly done: readonly string[];
  /** By caster or foe, for those who have any. */
  readonly tags: Readonly<Record<string, readonly Tag[]>>;
}

/** A game after entry `seq`: the fold of its entries, and plain JSON. */
export interface GameState extends Play {
  readonly seq: number;
  readonly at: string;
  /** The first entry of edition `v`. */
  readonly editionSince: number;
  readonly name: string;
  readonly ruleset: string;
  readonly visibility: Visibility;
  readonly closed: boolean;
  /** The names of casters and foes who have left, for the entries that speak of them. */
  readonly formerCasters: Readonly<Record<string, string>>;
  /** How many rolls have been made, by `counterKey`. */
  readonly rolls: Readonly<Record<string, number>>;
  readonly disputes: readonly Dispute[];
  /** By foe: the commitment to its hit points, until they are opened. */
  readonly sealedHp: Readonly<Record<string, string>>;
  readonly openedHp: Readonly<Record<string, number>>;
  readonly restores: readonly Restore[];
  /** By its latest amendment. */
  readonly amended: MarkedBy;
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
  foes: [],
  prompts: [],
  initiative: [],
  done: [],
  tags: {},
  formerCasters: {},
  rolls: {},
  disputes: [],
  sealedHp: {},
  openedHp: {},
  restores: [],
  amended: {},
  voided: {},
  revealed: {},
  redacted: {},
};

export const counterKey = (seat: number, secret: boolean): string => (secret ? `${seat}-secret` : `${seat}`);

/** The number of a seat's next roll. */
export const nextRoll = (state: GameState, seat: number, secret: boolean): number =>
  state.rolls[counterKey(seat, secret)] ?? 0;

export const openDisputes = (state: GameState): Dispute[] => state.disputes.filter((dispute) => !dispute.closed);

/** The leaf in the dice message of entry `seq`: entry 0's, or that of the last restore before it. Both are in hex. */
export const diceLeaf = ({ restores }: GameState, genesis: string, seq: number): string =>
  restores.findLast((restore) => restore.seq <= seq)?.leaf ?? genesis;
