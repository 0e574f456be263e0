import type { Hono } from 'hono';
import { createApp } from '../http/app.ts';
import type { Services } from '../http/services.ts';
import { type LedgerSettings, openLedger } from '../ledger/ledger.ts';
import { viewProjectors } from '../projectors/views.ts';
import { createWaker } from './wake.ts';

export type ServiceOptions = Omit<LedgerSettings, 'onAppend'> & Omit<Services, 'ledger' | 'jobs'>;

/** The app together with the work that follows an append, all in one process. */
export interface Service {
  readonly app: Hono;
  readonly services: Services;
  /** Takes up what the last process left undone. */
  recover(): Promise<void>;
  /** Resolves once no projector is at work. */
  idle(): Promise<void>;
  stop(): Promise<void>;
}

export function createService(options: ServiceOptions): Service {
  const { log, assets, allowPrivateWebhooks, discordPublicKey, ...settings } = options;
  const waker = createWaker(viewProjectors(settings.store), log);
  const ledger = openLedger({ ...settings, onAppend: waker.wake });
  const jobs = { send: async (): Promise<void> => {} };
  const services = { ledger, jobs, log, assets, allowPrivateWebhooks, discordPublicKey };
  return {
    app: createApp(services),
    services,
    recover: () => waker.wakeAll(settings.store),
    idle: waker.idle,
    stop: waker.stop,
  };
}
