import { setMaxListeners } from 'node:events';
import type { Job, JobResult, Jobs } from '../jobs/jobs.ts';
import { gameLabel, type Log } from '../ledger/log.ts';
import { StoreDamage } from '../store/errors.ts';

/** What SQS does on AWS. Jobs run side by side, and the same job never twice at once. */
export interface Timers extends Jobs {
  /** Aborts at `stop`. */
  readonly signal: AbortSignal;
  busy(): boolean;
  /** Resolves once no job is running. Some may be waiting for their time. */
  idle(): Promise<void>;
  /** Forgets the jobs that wait, and cuts short those that run. */
  stop(): Promise<void>;
}

/** A timer stands still while the machine sleeps, so a long wait looks at the clock this often. */
const GLANCE_MS = 30_000;
const RETRY_MS = 5000;

export function createTimers(
  run: (job: Job, signal: AbortSignal) => Promise<JobResult>,
  now: () => Date,
  log: Log,
): Timers {
  const waiting = new Map<string, NodeJS.Timeout>();
  const running = new Map<string, Promise<void>>();
  const sentAgain = new Set<string>();
  const stopping = new AbortController();
  setMaxListeners(0, stopping.signal);

  const work = async (key: string, job: Job): Promise<void> => {
    const { againAt } = await run(job, stopping.signal).catch((error: unknown) => {
      log.error('job failed', error, { kind: job.kind, game: job.game && gameLabel(job.game) });
      // Damage does not pass. The sweep sends the job again each hour.
      return { againAt: error instanceof StoreDamage ? undefined : new Date(now().getTime() + RETRY_MS) };
    });
    running.delete(key);
    if (sentAgain.delete(key)) runAt(job, now());
    else if (againAt) runAt(job, againAt);
  };

  const runAt = (job: Job, time: Date): void => {
    if (stopping.signal.aborted) return;
    const key = JSON.stringify(job, Object.keys(job).sort());
    clearTimeout(waiting.get(key));
    waiting.delete(key);
    const wait = time.getTime() - now().getTime();
    if (wait > 0) waiting.set(key, setTimeout(runAt, Math.min(wait, GLANCE_MS), job, time).unref());
    else if (running.has(key)) sentAgain.add(key);
    else running.set(key, work(key, job));
  };

  const idle = async (): Promise<void> => {
    while (running.size > 0) await Promise.all(running.values());
  };

  return {
    idle,
    signal: stopping.signal,
    busy: () => running.size > 0,
    send: async (job) => runAt(job, now()),
    stop() {
      stopping.abort();
      for (const timer of waiting.values()) clearTimeout(timer);
      waiting.clear();
      return idle();
    },
  };
}
