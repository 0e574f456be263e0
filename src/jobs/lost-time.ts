import { Refusal } from '../core/rules/refusal.ts';
import { seqOfKey } from '../ledger/activity.ts';
import type { Restore } from '../ledger/agenda.ts';
import type { Game } from '../ledger/games.ts';
import { entryOf } from '../ledger/head.ts';
import type { Ledger } from '../ledger/ledger.ts';
import { Problem } from '../ledger/problem.ts';
import { submit } from '../ledger/submit.ts';
import { timedPrompts } from './due.ts';
import type { Outage } from './pulse.ts';

/** Gives open prompts back the time in which nobody could answer them: one `extend` for a game and an outage. */

const HOUR = 3_600_000;
/** A shorter outage matters only to a prompt that falls due in it or this soon after, so a restart makes few entries. */
const BRIEF_MS = 15 * 60_000;
/** Whoever was about to run out must first notice that the server is back: they get as long as it was down, up to this. */
const NOTICE_MS = 12 * HOUR;
/** The most that one `extend` gives. */
const MAX_HOURS = 720;

interface Loss extends Outage {
  readonly name: string;
  readonly ms?: number;
}

/** The first deadline among the prompts that were open in an outage, and had time left when it began. */
async function firstHit({ store }: Ledger, game: Game, { from = '', to, ms }: Loss): Promise<number | undefined> {
  const horizon = (ms ?? 0) < BRIEF_MS ? Date.parse(to) + (ms ?? 0) + BRIEF_MS : Infinity;
  const near = timedPrompts(game.state).filter(({ deadline }) => deadline > from && Date.parse(deadline) < horizon);
  const [first] = near;
  if (!first) return undefined;
  const [oldest] = await store.ledger.get([{ game: game.id, seq: Math.min(...near.map(({ entry }) => entry)) }]);
  return oldest && entryOf(oldest).at <= to ? Date.parse(first.deadline) : undefined;
}

/** Another worker has made the same entry, or the game has moved on so that nothing is left to extend. */
const isNeedless = (error: unknown): boolean =>
  (error instanceof Problem && error.code === 'idempotency-key-reused') ||
  (error instanceof Refusal && error.kind === 'rules');

/** Its entries have idempotency keys, so the ledger itself says what has been given already. */
async function makeUp(ledger: Ledger, start: Game, loss: Loss): Promise<Game> {
  let game = start;
  const made = (key: string): boolean =>
    seqOfKey(game.activity, 0, game.keys.mac('idempotency-key', key)) !== undefined;
  for (let part = 0; !made(loss.name); part++) {
    const partName = `${loss.name} ${part}`;
    if (made(partName)) continue;
    const first = await firstHit(ledger, game, loss);
    if (first === undefined) break;
    const notice = Math.max(HOUR, Math.min(loss.ms ?? NOTICE_MS, NOTICE_MS));
    const owed = Math.max((loss.ms ?? 0) - part * MAX_HOURS * HOUR, ledger.now().getTime() + notice - first);
    const hours = Math.max(1, Math.ceil(owed / HOUR));
    const body = { type: 'extend', hours: Math.min(hours, MAX_HOURS) };
    const idempotencyKey = hours > MAX_HOURS ? partName : loss.name;
    await submit(ledger, { game: game.id, credential: { kind: 'clock' }, body, idempotencyKey }).catch(
      (error: unknown) => (isNeedless(error) ? undefined : Promise.reject(error)),
    );
    game = await ledger.games.current(game.id);
    if (!made(idempotencyKey)) break;
  }
  return game;
}

/** Gives the game as it is afterwards. A restored game has been out of reach from its backup until it is first seen to. */
export async function giveBackTime(
  ledger: Ledger,
  start: Game,
  outages: readonly Outage[],
  restore: Restore | undefined,
): Promise<Game> {
  const since = (from: string | undefined, until: number): number | undefined =>
    from === undefined ? undefined : until - Date.parse(from);
  const losses: Loss[] = [
    ...(restore
      ? [{ ...restore, name: `restore ${restore.to}`, ms: since(restore.from, ledger.now().getTime()) }]
      : []),
    ...outages.map((one) => ({ ...one, name: `outage ${one.to}`, ms: since(one.from, Date.parse(one.to)) })),
  ];
  let game = start;
  for (const loss of losses) game = await makeUp(ledger, game, loss);
  return game;
}
