import { ChangeMessageVisibilityCommand, SendMessageCommand, SQSClient } from '@aws-sdk/client-sqs';
import type { Job } from '../jobs/jobs.ts';
import { required } from './environment.ts';
import { CLIENT_CONFIG } from './timeouts.ts';

const client = new SQSClient(CLIENT_CONFIG);

export async function sendJob(job: Job): Promise<void> {
  await client.send(
    new SendMessageCommand({ QueueUrl: required('LEDGER_JOBS_QUEUE'), MessageBody: JSON.stringify(job) }),
  );
}

export async function buryMessage(body: string): Promise<void> {
  await client.send(new SendMessageCommand({ QueueUrl: required('LEDGER_DEAD_JOBS_QUEUE'), MessageBody: body }));
}

/** Keeps a received message from every worker for so many seconds from now. */
export async function hideMessage(receiptHandle: string, seconds: number): Promise<void> {
  await client.send(
    new ChangeMessageVisibilityCommand({
      QueueUrl: required('LEDGER_JOBS_QUEUE'),
      ReceiptHandle: receiptHandle,
      VisibilityTimeout: seconds,
    }),
  );
}
