/** The parts of Lambda's event source mappings, set up as the template says. */

const mappingOf = ({ stack, resolve }, construct) => {
  const { id } = stack.one('Lambda::Function', construct);
  const { EventSourceArn, BatchSize } = stack
    .all('Lambda::EventSourceMapping')
    .find(({ FunctionName }) => FunctionName.Ref === id);
  return { arn: resolve(EventSourceArn), batchSize: BatchSize };
};

/** `take` gives the stream's records since it was last called. */
export async function streamPoller(cloud) {
  const { call } = cloud.moto;
  const { arn: StreamArn, batchSize } = mappingOf(cloud, 'Projector');
  const [{ ShardId }] = (await call('streams', 'DescribeStream', { StreamArn })).StreamDescription.Shards;
  const start = { StreamArn, ShardId, ShardIteratorType: 'TRIM_HORIZON' };
  let { ShardIterator } = await call('streams', 'GetShardIterator', start);

  const take = async () => {
    const { Records, NextShardIterator } = await call('streams', 'GetRecords', { ShardIterator, Limit: batchSize });
    ShardIterator = NextShardIterator;
    if (Records.length === 0) return [];
    // Only what a stream of keys would hold.
    const records = Records.filter(({ eventName }) => eventName === 'INSERT').map(({ eventName, dynamodb }) => ({
      eventName,
      dynamodb: { Keys: dynamodb.Keys, SequenceNumber: dynamodb.SequenceNumber },
    }));
    return [...records, ...(await take())];
  };
  return { take, batchSize };
}

/** moto's clock cannot be moved, so hidden messages are noted, and shown again when the rehearsal's clock passes. */
export function queuePoller(cloud) {
  const { moto, calls, clock, stack, resolve } = cloud;
  const urlOf = (construct) => resolve({ Ref: stack.one('SQS::Queue', construct).id });
  const QueueUrl = urlOf('Jobs');
  const { arn, batchSize } = mappingOf(cloud, 'Worker');
  const hide = (ReceiptHandle, VisibilityTimeout) =>
    moto.call('sqs', 'ChangeMessageVisibility', { QueueUrl, ReceiptHandle, VisibilityTimeout });
  let hidden = [];

  const receive = async (url) => {
    const input = { QueueUrl: url, MaxNumberOfMessages: batchSize, AttributeNames: ['All'] };
    return (await moto.call('sqs', 'ReceiveMessage', input)).Messages ?? [];
  };

  /** Gives the worker the next batch, and tells whether there was one. */
  const runNext = async (worker) => {
    const messages = await receive(QueueUrl);
    if (messages.length === 0) return false;
    const Records = messages.map(({ MessageId, ReceiptHandle, Body, Attributes }) => ({
      messageId: MessageId,
      receiptHandle: ReceiptHandle,
      body: Body,
      attributes: Attributes,
      eventSourceARN: arn,
    }));
    const { batchItemFailures } = await worker.invoke({ Records });
    for (const { MessageId, ReceiptHandle } of messages) {
      if (batchItemFailures.some(({ itemIdentifier }) => itemIdentifier === MessageId)) {
        const seconds = calls.findLast(({ input }) => input.ReceiptHandle === ReceiptHandle).input.VisibilityTimeout;
        if (seconds === 0) continue;
        hidden.push({ ReceiptHandle, until: clock.now() + seconds * 1000 });
        // So that it does not come back by moto's own clock, on a slow machine.
        await hide(ReceiptHandle, 3600);
      } else {
        await moto.call('sqs', 'DeleteMessage', { QueueUrl, ReceiptHandle });
      }
    }
    return true;
  };

  return {
    runNext,
    /** Does what the template's schedule does each minute. */
    async tick() {
      const [{ Arn, Input }] = stack.one('Events::Rule', 'Tick').Targets;
      const target = resolve({ Ref: Arn['Fn::GetAtt'][0] });
      await moto.call('sqs', 'SendMessage', { QueueUrl: target, MessageBody: Input });
    },
    waiting: () => hidden.length,
    /** Moves the clock to when the next hidden message is due, and shows it. */
    async skipAhead() {
      const [next, ...rest] = hidden.toSorted((a, b) => a.until - b.until);
      hidden = rest;
      await cloud.pass(Math.max(0, next.until - clock.now()));
      await hide(next.ReceiptHandle, 0);
    },
    /** Takes the jobs out of the dead-letter queue. */
    async takeDead() {
      const [message] = await receive(urlOf('DeadJobs'));
      if (!message) return [];
      await moto.call('sqs', 'DeleteMessage', { QueueUrl: urlOf('DeadJobs'), ReceiptHandle: message.ReceiptHandle });
      return [JSON.parse(message.Body), ...(await this.takeDead())];
    },
  };
}
