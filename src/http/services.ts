import type { Jobs } from '../jobs/jobs.ts';
import type { Ledger } from '../ledger/ledger.ts';
import type { Log } from '../ledger/log.ts';

/** What an entry point hands the app. */
export interface Services {
  readonly ledger: Ledger;
  readonly jobs: Jobs;
  readonly log: Log;
  /** The folder of built scripts and styles that pages load. */
  readonly assets: URL;
  /** Allow webhooks to `http:` and to private addresses. */
  readonly allowPrivateWebhooks: boolean;
  /** In hex. Turns on the Discord endpoint. */
  readonly discordPublicKey?: string;
}
