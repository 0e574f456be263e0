import type { SQSBatchResponse, SQSEvent, SQSRecord } from 'aws-lambda';
import { type Job, jobSchema } from '../jobs/jobs.ts';
import { runJob } from '../jobs/run-job.ts';
import type { Ledger } from '../ledger/ledger.ts';
import { gameLabel } from '../ledger/log.ts';
import { connectLedger } from './connect-ledger.ts';
import { flag } from './environment.ts';
import { buryMessage, hideMessage, sendJob } from './queue.ts';
import { backoffSeconds, MAX_RECEIVES, RENEW_AT_RECEIVE, waitSeconds } from './queue-policy.ts';
import { log, observed } from './telemetry.ts';

let ledger: Ledger | undefined;

/** Runs a message's job. Gives the seconds until the message is wanted again, or undefined if it is done with. */
async function work({ body, attributes }: SQSRecord): Promise<number | undefined> {
  const receives = Number(attributes.ApproximateReceiveCount);
  let job: Job | undefined;
  try {
    if (receives >= MAX_RECEIVES) return await buryMessage(body).then(() => undefined);
    job = jobSchema.parse(JSON.parse(body));
    ledger ??= await connectLedger();
    const allowPrivateWebhooks = flag('LEDGER_ALLOW_PRIVATE_WEBHOOKS');
    const { againAt } = await runJob(
      { ledger, log, jobs: { send: sendJob }, allowPrivateWebhooks, ticking: true },
      job,
    );
    if (!againAt) return undefined;
    if (receives < RENEW_AT_RECEIVE) return waitSeconds(againAt, new Date());
    await sendJob(job);
    return undefined;
  } catch (error) {
    log.error('job failed', error, { kind: job?.kind, game: job?.game && gameLabel(job.game), receives });
    return job?.kind === 'tick' ? undefined : backoffSeconds(receives);
  }
}

/** To report a message as failed is the only way to keep Lambda from deleting it. It counts as no error. */
export const handler = observed(async ({ Records }: SQSEvent): Promise<SQSBatchResponse> => {
  const batchItemFailures = [];
  for (const record of Records) {
    const seconds = await work(record);
    if (seconds === undefined) continue;
    await hideMessage(record.receiptHandle, seconds);
    batchItemFailures.push({ itemIdentifier: record.messageId });
  }
  return { batchItemFailures };
});
