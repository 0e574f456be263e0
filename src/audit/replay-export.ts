import type { Entry } from '../core/proof/entry.ts';
import { entryLeaf } from '../core/proof/leaf.ts';
import { type AuditOptions, auditInto } from './audit.ts';
import { startHistory } from './history.ts';
import { NEIGHBOUR_REACH, type Replay, replayEntry } from './replay.ts';
import type { Verdict } from './verdict.ts';

export interface AuditedGame {
  readonly verdict: Verdict;
  /** Empty unless the verdict is `verified`. */
  readonly entries: readonly Entry[];
  /** Undefined if there is no such entry. */
  replay(seq: number): Promise<Replay | undefined>;
}

/** Audits an export, and keeps it so that its entries can be replayed step by step. */
export async function auditAndKeep(data: unknown, options?: AuditOptions): Promise<AuditedGame> {
  const history = startHistory();
  const verdict = await auditInto(history, data, options);
  const entries = verdict.verdict === 'verified' ? history.entries : [];

  const replay = async (seq: number): Promise<Replay | undefined> => {
    const [first, entry] = [entries[0], entries[seq]];
    if (!entry || !first?.game || !first.keys) return undefined;
    const before = history.stateBefore(seq);
    return replayEntry({
      game: first.game,
      diceKey: first.keys.dice,
      genesis: entryLeaf(first),
      before,
      entry,
      earlier: history.earlierFor(before, entry.command),
      nearby: entries.slice(Math.max(0, seq - NEIGHBOUR_REACH), seq + NEIGHBOUR_REACH + 1),
      latest: history.state,
    });
  };
  return { verdict, entries, replay };
}
