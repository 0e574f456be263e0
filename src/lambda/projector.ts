import type { DynamoDBBatchResponse, DynamoDBStreamEvent } from 'aws-lambda';
import { jobProjector } from '../jobs/schedule.ts';
import { viewProjectors } from '../jobs/views.ts';
import { connectStore } from './clients.ts';
import { sendJob } from './queue.ts';
import { streamReader } from './stream.ts';
import { log, observed } from './telemetry.ts';

const store = connectStore();
const read = streamReader(store, [jobProjector(store, { send: sendJob }), ...viewProjectors(store)], log);

export const handler = observed(({ Records }: DynamoDBStreamEvent): Promise<DynamoDBBatchResponse> => read(Records));
