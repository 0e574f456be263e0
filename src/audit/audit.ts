import { type Claim, loadBls } from '../core/proof/bls.ts';
import { fromHex, sameBytes } from '../core/proof/bytes.ts';
import { type Checkpoint, readVerifierKey } from '../core/proof/checkpoint.ts';
import { commit, type Entry, gameId } from '../core/proof/entry.ts';
import { pinOf } from '../core/proof/link.ts';
import { appendLeaf, type Frontier, rootOf } from '../core/proof/tree.ts';
import { counted } from '../core/rules/sentence.ts';
import { type History, startHistory } from './history.ts';
import { badProof, claimOf, judgeEntry } from './judge.ts';
import { pinsOf } from './pins.ts';
import { type ProofBatch, proofBatch } from './proof-batch.ts';
import { type ReadRecord, readExport, readRecord } from './read-export.ts';
import { type Fault, tampered, type Unverifiable, unverifiable, type Verdict } from './verdict.ts';

export interface AuditOptions {
  /** Pinned links, as pasted, or texts that hold several. Each must match the history that the export holds. */
  readonly links?: readonly string[];
  /** The id that the game must have, when the export was fetched for one. */
  readonly game?: string;
  /** Called every few hundred entries, and awaited, so that a page can paint. */
  onProgress?(done: number, total: number): void | Promise<void>;
}

const PROGRESS_EVERY = 256;

/** The game's id and its proof checker, if entry 0's keys are sound, are the id's own, and signed the checkpoint. */
async function openKeys(first: Entry, checkpoint: Checkpoint): Promise<{ game: string; proofs: ProofBatch } | Fault> {
  const { game, keys } = first;
  if (first.seq !== 0) return { check: 'order', seq: 0, detail: 'The entry that created the game is not the first.' };
  const logKey = game && keys && readVerifierKey(game, keys.log);
  const check = keys && (await loadBls()).checker(fromHex(keys.dice));
  if (!logKey || !check || gameId(fromHex(keys.dice), logKey) !== game) {
    return {
      check: 'keys',
      seq: 0,
      detail: 'Its keys are unsound, or are not the ones that the game’s id comes from.',
    };
  }
  if (!checkpoint.signedBy(game, logKey)) {
    return { check: 'checkpoint', detail: 'The checkpoint does not bear this game’s signature.' };
  }
  return { game, proofs: proofBatch(check) };
}

function noteFault({ entry, note }: ReadRecord): Fault | undefined {
  if (!note || commit(fromHex(note.salt), note.text) === entry.note) return undefined;
  return { check: 'note', seq: entry.seq, detail: 'Its note is not the text that the entry was made with.' };
}

/** A crash in the rules may be this program's fault, or an old browser's, so it accuses nobody. */
function judgeRecord(
  history: History,
  genesis: Uint8Array,
  record: ReadRecord,
): { fault?: Fault; claim?: Claim } | Unverifiable {
  const { state: before } = history;
  const { entry } = record;
  try {
    const subject = { genesis, before, entry, earlier: history.earlierFor(before, entry.command) };
    const fault = judgeEntry(subject) ?? noteFault(record);
    // Dice that a proof does not give are better explained by the proof, if that is bad too.
    return { fault, claim: fault && fault.check !== 'dice' ? undefined : claimOf(subject) };
  } catch (error) {
    return unverifiable('unreadable', `The replay of entry ${before.seq + 1} crashed: ${error}`);
  }
}

/** A pin covers every entry up to its own, so it shows that one of a run was changed but not which. */
function pinFault(seq: number, lastGood: number): Fault {
  const which = lastGood + 1 === seq ? `Entry ${seq}` : `One of entries ${lastGood + 1} to ${seq}`;
  return { check: 'pin', seq, detail: `${which} is not what it was when the link was made, or the link was altered.` };
}

function conclusion(game: string, { state, entries }: History, rolls: number, pins: number): Verdict {
  const secret = entries.filter(({ command }) => command.type === 'secret-roll').length;
  const unrevealed = secret - Object.keys(state.revealed).length;
  const checked = [counted(entries.length, 'entry', 'entries'), counted(rolls, 'roll'), counted(pins, 'link')];
  const sealed = unrevealed > 0 ? ` Still sealed: ${counted(unrevealed, 'secret roll')}.` : '';
  const editions = entries.filter(({ v, seq }) => v !== entries[seq - 1]?.v).map(({ v, seq }) => ({ v, seq }));
  const crossed = editions.slice(1).map(({ v, seq }) => ` Edition ${v} of the rules applies from entry ${seq}.`);
  const detail = `Checked ${checked[0]}, ${checked[1]} and ${checked[2]}.${sealed}${crossed.join('')}`;
  return {
    verdict: 'verified',
    detail,
    game,
    name: state.name,
    entries: entries.length,
    rolls,
    unrevealed,
    pins,
    editions,
  };
}

/** Audits an export, and leaves in `history` the entries that passed. */
export async function auditInto(history: History, data: unknown, options: AuditOptions = {}): Promise<Verdict> {
  const file = readExport(data);
  if ('verdict' in file) return file;
  const { checkpoint, records } = file;
  const first = readRecord(records[0], 0);
  if ('verdict' in first) return first;
  const keys = await openKeys(first.entry, checkpoint);
  if ('check' in keys) return tampered(keys);
  const { game, proofs } = keys;
  if (options.game !== undefined && options.game !== game) {
    return tampered({ check: 'keys', seq: 0, detail: 'The ledger that was served is that of another game.' });
  }
  const pins = pinsOf(options.links ?? [], game, checkpoint.size);

  /** A bad proof that is still waiting comes before whatever was found after it. */
  const orBadProof = <V>(verdict: V): V | Verdict => {
    const seq = proofs.firstBad();
    return seq === undefined ? verdict : tampered(badProof(seq));
  };

  let frontier: Frontier = [];
  let lastPinned = -1;
  const withoutNote: number[] = [];
  for (let seq = 0; seq < checkpoint.size; seq++) {
    if (seq % PROGRESS_EVERY === 0) await options.onProgress?.(seq, checkpoint.size);
    const record = readRecord(records[seq], seq);
    if ('verdict' in record) return orBadProof(record);
    const { entry } = record;
    const judged = judgeRecord(history, first.leaf, record);
    if ('verdict' in judged) return orBadProof(judged);
    const { fault, claim } = judged;
    if (claim) proofs.add(seq, claim);
    const stop = (fault || proofs.full) && orBadProof(fault && tampered(fault));
    if (stop) return stop;

    history.add(entry);
    if (entry.note && !record.note) withoutNote.push(seq);
    frontier = appendLeaf(frontier, seq, record.leaf).frontier;
    const pinned = pins.bySeq.get(seq);
    if (!pinned) continue;
    const actual = pinOf(rootOf(frontier));
    if (pinned.some((pin) => pin !== actual)) return orBadProof(tampered(pinFault(seq, lastPinned)));
    lastPinned = seq;
  }
  await options.onProgress?.(checkpoint.size, checkpoint.size);

  const lost = withoutNote.find((seq) => !history.state.redacted[seq]);
  const fault = treeFault(checkpoint, frontier, records.length);
  if (fault) return orBadProof(tampered(fault));
  if (lost !== undefined) {
    return orBadProof(unverifiable('incomplete', `The note of entry ${lost} is missing, and was not redacted.`));
  }
  return orBadProof(pins.unusable ?? conclusion(game, history, proofs.count, pins.count));
}

function treeFault({ root, size }: Checkpoint, frontier: Frontier, records: number): Fault | undefined {
  if (!sameBytes(rootOf(frontier), root)) {
    return { check: 'checkpoint', detail: 'The entries are not the ones that the checkpoint signed.' };
  }
  return records > size ? { check: 'checkpoint', seq: size, detail: 'The checkpoint does not cover it.' } : undefined;
}

/** Replays a whole export and judges it. Trusts nothing in it, and needs no server. */
export const audit = (data: unknown, options?: AuditOptions): Promise<Verdict> =>
  auditInto(startHistory(), data, options);
