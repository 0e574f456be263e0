import { randomBytes } from 'node:crypto';
import * as z from 'zod';
import type { Endpoint } from './endpoints.ts';

/**
 * Who may deliver to an endpoint. One job at a time is in charge of it, known by its ticket, and stays in the queue
 * until the endpoint has caught up. So no other job need be sent meanwhile, and any that was can be dropped.
 * A queue may also hand that one job to two workers at once: the lease keeps those apart.
 */

export const deliverJobSchema = z.object({
  kind: z.literal('deliver'),
  game: z.string(),
  endpoint: z.string(),
  ticket: z.string(),
});

export type DeliverJob = z.infer<typeof deliverJobSchema>;

export const randomId = (): string => randomBytes(8).toString('hex');

export const deliverJob = (game: string, endpoint: string, ticket: string = randomId()): DeliverJob => ({
  kind: 'deliver',
  game,
  endpoint,
  ticket,
});

/** The ticket of the job that is at work or waiting to retry. It lapses, so that a lost job cannot block its heir. */
export function inCharge({ ticket, lease, retryAt }: Endpoint, now: Date): string | undefined {
  return [lease?.until, retryAt].some((time) => time !== undefined && time > now.toISOString()) ? ticket : undefined;
}

export const isBehind = ({ paused, next }: Endpoint, lastSeq: number): boolean => !paused && next <= lastSeq;
