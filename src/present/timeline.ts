import { seqOfId } from '../core/game/ids.ts';
import { rulesOf } from '../core/game/rules.ts';
import type { GameState } from '../core/game/state.ts';
import type { Entry } from '../core/proof/entry.ts';
import type { Named } from '../core/rules/contract.ts';
import { invalid } from '../core/rules/refusal.ts';
import { targetsAt } from '../core/rules/table.ts';
import { matching, resolveName } from '../input/names.ts';
import { wordAmong } from '../input/tidy.ts';
import type { Visit } from '../ledger/access.ts';
import { entryOf } from '../ledger/head.ts';
import type { Ledger } from '../ledger/ledger.ts';
import { pacer } from '../ledger/pace.ts';
import { noSuchEntry } from '../ledger/problem.ts';
import { present, type RecordView } from './record.ts';

export interface RecordFilter {
  /** A caster's or a foe's id. */
  readonly caster?: string;
  readonly seat?: number;
  readonly type?: string;
  /** The address of a post. */
  readonly ref?: string;
  /** Entries that refer to this one: disputes, rulings, voids, amendments, reveals, redactions, answers, and changes it caused. */
  readonly about?: number;
}

export interface RecordQuery extends RecordFilter {
  /** By default the first entry, or the last if `descending`. */
  readonly from?: number;
  readonly limit: number;
  readonly descending?: boolean;
}

export interface RecordPage {
  readonly records: RecordView[];
  /** The next `from`, or null at the end. A filtered page can be short, or empty, and not be the last. */
  readonly next: number | null;
}

/** A filter looks at no more entries than this for one page. */
const SCAN = 2000;
/** Lambda's 6 MB counts the body as a JSON string, which can double it, and the last record may run over. */
const PAGE_BYTES = 2_400_000;

/**
 * A filter as it was typed, with names turned into ids. Casters, foes and seats that have left can still be asked for. The
 * pages send ids, so they put them `first`: in an old game one seat's name may be another's number.
 */
export function resolveFilter(
  state: GameState,
  { caster, seat, type, ref, about }: Omit<RecordFilter, 'seat'> & { seat?: string },
  ids: 'first' | 'alike' = 'alike',
): RecordFilter {
  const resolve = (kind: string, typed: string, here: readonly Named[], former: readonly Named[]): string =>
    ids === 'first' && [...here, ...former].some(({ id }) => id === typed)
      ? typed
      : resolveName(matching(here, typed).length > 0 ? here : [...here, ...former], kind, typed);
  const targets = targetsAt(state);
  const formerCasters = Object.entries(state.formerCasters)
    .filter(([id]) => !targets.some((one) => one.id === id))
    .map(([id, name]) => ({ id, name }));
  const seats = (removed: true | undefined): Named[] =>
    state.seats.filter((one) => one.removed === removed).map((one) => ({ id: String(one.seat), name: one.name }));
  const types = ['create-game', ...rulesOf(state).recorded.keys()];
  return {
    caster: caster && resolve('caster', caster, targets, formerCasters),
    seat:
      seat === undefined ? undefined : Number(seat === '0' ? 0 : resolve('seat', seat, seats(undefined), seats(true))),
    type: type && (wordAmong(types, type) ?? invalid('type', `must be one of ${types.join(', ')}`)),
    ref,
    about,
  };
}

function isAbout({ command, events }: Entry, seq: number): boolean {
  if (command.entry === seq || command.cause === seq) return true;
  return events.some(
    ({ type, prompt, dependents }) =>
      (typeof prompt === 'string' && type !== 'prompt-opened' && seqOfId(prompt) === seq) ||
      (Array.isArray(dependents) && dependents.includes(seq)),
  );
}

function mentions(value: unknown, id: string): boolean {
  if (typeof value !== 'object' || value === null) return value === id;
  return Object.hasOwn(value, id) || Object.values(value).some((inner) => mentions(inner, id));
}

function passes(entry: Entry, { caster, seat, type, ref, about }: RecordFilter): boolean {
  return (
    (seat === undefined || entry.seat === seat || entry.via === seat) &&
    (type === undefined || entry.command.type === type) &&
    (ref === undefined || entry.command.ref === ref) &&
    (about === undefined || (entry.seq !== about && isAbout(entry, about))) &&
    (caster === undefined || mentions([entry.command, entry.events], caster))
  );
}

/** A page of records, none later than the visit's game. */
export async function listRecords(ledger: Ledger, visit: Visit, query: RecordQuery): Promise<RecordPage> {
  const { descending = false, limit, caster, seat, type, ref, about } = query;
  const [first, last] = [about === undefined ? 0 : about + 1, visit.game.state.seq];
  const reach = [caster, seat, type, ref, about].some((filter) => filter !== undefined) ? SCAN : limit;
  const start = descending ? Math.min(query.from ?? last, last) : Math.max(query.from ?? first, first);
  const [low, high] = descending
    ? [Math.max(first, start - reach + 1), start]
    : [start, Math.min(last, start + reach - 1)];
  const after = (seq: number): number | null => {
    const next = descending ? seq - 1 : seq + 1;
    return next >= first && next <= last ? next : null;
  };

  const records: RecordView[] = [];
  let bytes = 0;
  const pace = pacer();
  for await (const page of ledger.store.ledger.read(visit.game.id, low, high, { descending })) {
    for (const item of page) {
      await pace();
      const entry = entryOf(item);
      if (!passes(entry, query)) continue;
      const record = present(ledger, visit, item, entry);
      records.push(record);
      bytes += Buffer.byteLength(JSON.stringify(record));
      if (records.length === limit || bytes > PAGE_BYTES) return { records, next: after(item.seq) };
    }
  }
  return { records, next: low > high ? null : after(descending ? low : high) };
}

export async function getRecord(ledger: Ledger, visit: Visit, seq: number): Promise<RecordView> {
  const { id, state } = visit.game;
  const [item] = seq <= state.seq ? await ledger.store.ledger.get([{ game: id, seq }]) : [];
  if (!item) throw noSuchEntry(seq, state.seq);
  return present(ledger, visit, item);
}
