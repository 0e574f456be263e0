import { Logger } from '@aws-lambda-powertools/logger';
import { Metrics, MetricUnit } from '@aws-lambda-powertools/metrics';
import type { Context } from 'aws-lambda';
import { gameLabel, type Log } from '../ledger/log.ts';
import { METRICS_NAMESPACE, type Metric } from './metrics.ts';

const logger = new Logger();
const metrics = new Metrics({ namespace: METRICS_NAMESPACE });

export function count(metric: Metric): void {
  metrics.addMetric(metric, MetricUnit.Count, 1);
}

/** An error's text may quote anything. Game ids, tokens and proofs are long runs of hex, so those are cut short. */
const masked = (text: string): string => text.replace(/[0-9a-f]{32,}/gi, (run) => `${gameLabel(run)}…`);

/** Powertools would log every property of an error, and the SDK's errors carry whole responses. */
function described(error: unknown): Record<string, string> {
  if (!(error instanceof Error)) return { message: masked(String(error)) };
  return { name: error.name, message: masked(error.message), stack: masked(error.stack ?? '') };
}

/** Every error counts towards the `LoggedErrors` alarm. */
export const log: Log = {
  info: (message, details) => logger.info(message, { ...details }),
  error(message, error, details) {
    logger.error(message, { ...details, error: described(error) });
    count('Errors');
  },
};

export type Handler<Event, Result> = (event: Event, context: Context) => Promise<Result>;

/** Puts the request's id on each log line, and writes the metrics before Lambda freezes the process. */
export function observed<Event, Result>(handler: Handler<Event, Result>): Handler<Event, Result> {
  return async (event, context) => {
    logger.addContext(context);
    try {
      return await handler(event, context);
    } finally {
      if (metrics.hasStoredMetrics()) metrics.publishStoredMetrics();
    }
  };
}
