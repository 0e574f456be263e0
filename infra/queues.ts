import { Duration, type Stack, Validations } from 'aws-cdk-lib';
import { Queue, QueueEncryption } from 'aws-cdk-lib/aws-sqs';
import { MAX_RECEIVES } from '../src/lambda/queue-policy.ts';

export interface Queues {
  readonly jobs: Queue;
  readonly deadJobs: Queue;
  /** Where Lambda notes the stream records that it gave up on. */
  readonly deadRecords: Queue;
}

/** A job stops working after about 45 seconds. The rest is for a slow store. */
export const WORKER_TIMEOUT = Duration.seconds(90);

export function defineQueues(stack: Stack): Queues {
  const shared = { encryption: QueueEncryption.SQS_MANAGED, enforceSSL: true, retentionPeriod: Duration.days(14) };
  const deadJobs = new Queue(stack, 'DeadJobs', shared);
  const deadRecords = new Queue(stack, 'DeadRecords', shared);
  Validations.of(deadRecords).acknowledge({
    id: 'AwsSolutions-SQS3',
    reason: 'It is itself the dead-letter queue of the stream.',
  });
  const jobs = new Queue(stack, 'Jobs', {
    ...shared,
    // Six times the timeout, as Lambda advises. It counts only after a crash: otherwise the worker sets the wait.
    visibilityTimeout: Duration.seconds(6 * WORKER_TIMEOUT.toSeconds()),
    deadLetterQueue: { queue: deadJobs, maxReceiveCount: MAX_RECEIVES },
  });
  return { jobs, deadJobs, deadRecords };
}
