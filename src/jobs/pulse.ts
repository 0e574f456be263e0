import type { Ledger } from '../ledger/ledger.ts';

/** The service notes every minute that it is up. A gap in that is an outage, whatever caused it. */

export const PULSE_MS = 60_000;
/** Two beats may be missed. */
const GAP_MS = 3 * PULSE_MS;
/** Fewer than the idempotency keys that seat 0 remembers, by which a game knows those that it has been paid for. */
const OUTAGES_KEPT = 50;

/** The rows of `ops` that are about the whole service, under a key that no game can have. */
export const SERVICE = 'service';
const PULSE = 'pulse';

export interface Outage {
  /** Unknown before the first beat: the tables are new, or were last served by 1.0.0. */
  readonly from?: string;
  readonly to: string;
}

interface Pulse {
  readonly at: string;
  /** Those that no sweep has yet made up for in every game, oldest first. */
  readonly outages: readonly Outage[];
}

async function update({ store }: Ledger, change: (pulse: Pulse | undefined) => Pulse): Promise<Pulse> {
  for (;;) {
    const row = await store.ops.get<Pulse>(SERVICE, PULSE);
    const value = change(row?.value);
    if (value === row?.value || (await store.ops.replace(SERVICE, { name: PULSE, value }, row?.tag))) return value;
  }
}

function beaten(last: Pulse | undefined, now: Date, starting: boolean): Pulse {
  const at = now.toISOString();
  if (!last) return { at, outages: [{ to: at }] };
  const gap = now.getTime() - Date.parse(last.at);
  if (!starting && Math.abs(gap) < PULSE_MS / 2) return last;
  // A clock that was set back leaves outages that have not happened.
  const known = last.outages.filter(({ to }) => Date.parse(to) < now.getTime() + GAP_MS);
  const ended = gap > GAP_MS || (starting && gap > 0) ? [{ from: last.at, to: at }] : [];
  return { at, outages: [...known, ...ended].slice(-OUTAGES_KEPT) };
}

/** Notes that the service is up, and gives the outages. A server that is `starting` was down, however briefly. */
export const beat = async (ledger: Ledger, starting: boolean = false): Promise<readonly Outage[]> =>
  (await update(ledger, (last) => beaten(last, ledger.now(), starting))).outages;

/** Forgets the outages that had ended by `at`. */
export async function forgetOutages(ledger: Ledger, at: string): Promise<void> {
  await update(ledger, (pulse = { at, outages: [] }) => {
    const outages = pulse.outages.filter(({ to }) => to > at);
    return outages.length < pulse.outages.length ? { ...pulse, outages } : pulse;
  });
}
