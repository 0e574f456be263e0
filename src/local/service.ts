import { setImmediate } from 'node:timers/promises';
import type { Hono } from 'hono';
import { createApp } from '../http/app.ts';
import type { Services } from '../http/services.ts';
import { beat, PULSE_MS } from '../jobs/pulse.ts';
import { runJob, type Worker } from '../jobs/run-job.ts';
import { jobProjector, jobsOwed } from '../jobs/schedule.ts';
import { viewProjectors } from '../jobs/views.ts';
import { keepingAgenda } from '../ledger/agenda.ts';
import { gameIds } from '../ledger/directory.ts';
import type { Head } from '../ledger/head.ts';
import { type LedgerSettings, openLedger } from '../ledger/ledger.ts';
import { gameLabel } from '../ledger/log.ts';
import { createTimers, type Timers } from './timers.ts';
import { createWaker } from './wake.ts';

export type ServiceOptions = Omit<LedgerSettings, 'onAppend'> &
  Omit<Services, 'ledger' | 'jobs'> &
  Pick<Worker, 'retrySchedule' | 'timeoutMs'>;

/** The app together with the work that follows an append, all in one process. */
export interface Service {
  readonly app: Hono;
  readonly services: Services;
  /** Takes up what the last process left undone, and from then on keeps the pulse and sweeps. */
  recover(): Promise<void>;
  /** Resolves once no projector or job is at work. Jobs may still be waiting for their time. */
  idle(): Promise<void>;
  stop(): Promise<void>;
}

/** Entries this close together share one look for jobs, which keeps its reads from slowing a run of commands. */
const GATHER_MS = 25;

export function createService(options: ServiceOptions): Service {
  const { log, assets, allowPrivateWebhooks, discordPublicKey, retrySchedule, timeoutMs, ...settings } = options;
  const { store, now } = settings;
  // The data folder's lock keeps out any other process, so this one works alone.
  const worker = { log, allowPrivateWebhooks, retrySchedule, timeoutMs, alone: true };
  /** No job runs until the outage before this start has been noted. */
  let started: Promise<unknown> | undefined;
  let ticks: NodeJS.Timeout | undefined;
  const jobs: Timers = createTimers(
    async (job, signal) => {
      await started;
      return runJob({ ...worker, ledger, jobs, signal, ticking: started !== undefined }, job);
    },
    now,
    log,
  );
  const views = createWaker(viewProjectors(store), log);
  const held = (game: string): Head | undefined => ledger.games.cached(game);
  const schedule = createWaker([jobProjector(store, jobs, now, held)], log, GATHER_MS);
  const ledger = keepingAgenda(
    openLedger({
      ...settings,
      onAppend(game, seq) {
        views.wake(game, seq);
        schedule.wake(game, seq);
      },
    }),
  );
  // A ping is sent from within a request, and a stop must cut that short too.
  const network = { allowPrivateWebhooks, timeoutMs, signal: jobs.signal };
  const services = { ...network, ledger, jobs, log, assets, discordPublicKey };
  const parts = [views, schedule, jobs];
  let stopped = false;

  const recoverJobs = async (): Promise<void> => {
    for await (const game of gameIds(store)) {
      if (stopped) return;
      try {
        for (const job of await jobsOwed(store, game)) await jobs.send(job);
      } catch (error) {
        log.error('jobs not recovered', error, { game: gameLabel(game) });
      }
      // The embedded store answers at once, and requests must be heard meanwhile.
      await setImmediate();
    }
  };

  return {
    app: createApp(services),
    services,
    async recover() {
      started = beat(ledger, true).catch((error: unknown) => log.error('start not noted', error));
      const tick = (): Promise<void> => jobs.send({ kind: 'tick' });
      ticks ??= setInterval(tick, PULSE_MS).unref();
      await Promise.all([started, tick(), views.wakeAll(store), recoverJobs()]);
    },
    async idle() {
      // A job can append, and an append can send a job.
      while (parts.some((part) => part.busy())) await Promise.all(parts.map((part) => part.idle()));
    },
    async stop() {
      stopped = true;
      clearInterval(ticks);
      await Promise.all(parts.map((part) => part.stop()));
    },
  };
}
