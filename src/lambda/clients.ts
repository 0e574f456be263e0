import { DynamoDBClient } from '@aws-sdk/client-dynamodb';
import { openStore } from '../store/dynamodb/store.ts';
import type { Store } from '../store/store.ts';
import { required } from './environment.ts';
import { CLIENT_CONFIG, impatient } from './timeouts.ts';

export const connectStore = (): Store =>
  openStore(impatient(new DynamoDBClient(CLIENT_CONFIG)), {
    ledger: required('LEDGER_TABLE'),
    views: required('LEDGER_VIEWS_TABLE'),
    ops: required('LEDGER_OPS_TABLE'),
  });
