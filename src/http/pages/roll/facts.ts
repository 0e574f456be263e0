import { openedBy } from '../../../audit/judge.ts';
import type { Replay } from '../../../audit/replay.ts';
import { diceReport } from '../../../core/dice/report.ts';
import { resultOf } from '../../../core/game/secret.ts';
import type { GameState } from '../../../core/game/state.ts';
import type { Entry } from '../../../core/proof/entry.ts';
import { nameOfCaster, nameOfSeat } from '../../../narrate/markup.ts';
import { viewDistribution } from '../../../narrate/odds-view.ts';

export interface Noted {
  readonly entry: Entry;
  /** Absent once it is redacted. */
  readonly note?: string;
}

/**
 * All that an entry's page says of it, and none of it secret. The server gathers it from the store; the browser
 * gathers it again from the log that it has audited, and draws it with the same code.
 */
export interface Facts extends Noted {
  readonly game: string;
  readonly replay: Replay;
  readonly latest: GameState;
  /** The entries that `sequelsOf` names. */
  readonly sequels: readonly Noted[];
}

export type Roll = Replay['rolls'][number];

const DISPUTES_SHOWN = 20;

/** The later entries that dispute, rule on, amend, void, reveal or redact an entry, oldest first. */
export function sequelsOf({ disputes, amended, voided, revealed, redacted }: GameState, seq: number): number[] {
  const own = disputes.filter(({ entry }) => entry === seq).slice(-DISPUTES_SHOWN);
  const seqs = [
    ...own.flatMap((one) => [one.seq, one.closed?.seq]),
    amended[seq],
    voided[seq],
    revealed[seq],
    redacted[seq],
  ];
  return [...new Set(seqs.filter((found) => found !== undefined))].sort((a, b) => a - b);
}

/** The roll that a `reveal` shows, if the entry is one. */
export function revealedIn(entry: Entry): Omit<Roll, 'seat'>[] {
  const opened = openedBy(entry);
  if (!opened) return [];
  const result = resultOf(opened);
  const outcomes = diceReport(result, entry.seat, '').outcomes();
  return [
    {
      label: opened.command.label ?? result.dice,
      dice: opened.dice,
      outcomes: outcomes.map(({ outcome, of }) => ({ outcome, of: viewDistribution(of) })),
    },
  ];
}

export const rollsOf = ({ replay, entry }: Facts): Omit<Roll, 'seat'>[] => [...replay.rolls, ...revealedIn(entry)];

export const capitalised = (words: string): string => words.charAt(0).toUpperCase() + words.slice(1);

/** `works-with-mishap` is "Works with mishap", and `-2` stays as it is. */
export const inWords = (name: string): string => capitalised(name.replace(/(?<=[a-z])-(?=[a-z])/g, ' '));

/** Commands whose type does not read as a heading. */
const TITLES: Readonly<Record<string, string>> = {
  'create-game': 'The game begins',
  rule: 'Ruling',
  redact: 'Redaction',
  call: 'Call for a roll',
  amend: 'Amendment',
  'add-foe': 'Foes appear',
  'remove-foe': 'Foes leave',
  'open-foe': 'Hit points opened',
  'mark-restore': 'Restored from a backup',
};

/** What the entry was for: "Evocation of Firebolt", or "Next round". */
export function titleOf(facts: Facts): string {
  const { type } = facts.entry.command;
  return rollsOf(facts)[0]?.label ?? TITLES[type] ?? inWords(type);
}

/** The caster that the entry is about, or else the seat whose roll or command it was. */
export function actorOf({ entry, replay, latest }: Facts): string {
  const caster = entry.command.caster ?? (entry.roll && entry.events.find((event) => event.caster)?.caster);
  if (typeof caster === 'string') return nameOfCaster(latest, caster);
  return nameOfSeat(latest, replay.rolls[0]?.seat ?? entry.seat);
}
