import { appendOwed } from '../ledger/owed.ts';
import { Problem } from '../ledger/problem.ts';
import { type Courier, deliver } from '../webhooks/deliver.ts';
import { settleDeadlines, type Timekeeper } from './deadlines.ts';
import type { Job, JobResult } from './jobs.ts';
import { type Sweeper, tick } from './sweep.ts';

export interface Worker extends Courier, Timekeeper, Sweeper {
  /** How long a run goes on starting new work. By default 30 seconds. */
  readonly budgetMs?: number;
}

const BUDGET_MS = 30_000;

/** Works for at most the budget and one request's timeout. If it throws, the job must be run again. */
export async function runJob(worker: Worker, job: Job): Promise<JobResult> {
  const end = performance.now() + (worker.budgetMs ?? BUDGET_MS);
  const hasTime = (): boolean => performance.now() < end && !worker.signal?.aborted;
  if (job.kind === 'tick') {
    // It is not tried again: the next is a minute away.
    await tick(worker, hasTime).catch((error: unknown) => worker.log.error('tick failed', error));
    return {};
  }
  try {
    if (job.kind === 'opening') return await appendOwed(worker.ledger, job.game).then(() => ({}));
    const work = job.kind === 'deliver' ? deliver(worker, job, hasTime) : settleDeadlines(worker, job, hasTime);
    const againAt = await work;
    return againAt ? { againAt } : {};
  } catch (error) {
    // The game was purged while its job waited.
    if (error instanceof Problem && error.code === 'game-not-found') return {};
    throw error;
  }
}
