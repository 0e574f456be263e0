import { DynamoDBClient } from '@aws-sdk/client-dynamodb';
import { openStore, type Store } from '../store/store.ts';
import { required } from './environment.ts';

/** The SDK waits for ever by default. With these, its three attempts end inside the HTTP API's 30 seconds. */
export const CLIENT_CONFIG = {
  requestHandler: { connectionTimeout: 2000, requestTimeout: 6000, throwOnRequestTimeout: true },
};

export const connectStore = (): Store =>
  openStore(new DynamoDBClient(CLIENT_CONFIG), {
    ledger: required('LEDGER_TABLE'),
    views: required('LEDGER_VIEWS_TABLE'),
    ops: required('LEDGER_OPS_TABLE'),
  });
