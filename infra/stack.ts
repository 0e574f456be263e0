import { type App, CfnOutput, Stack } from 'aws-cdk-lib';
import { defineAlarms } from './alarms.ts';
import { defineFunctions } from './functions.ts';
import { defineHttpApi, routeTo } from './http-api.ts';
import { defineQueues } from './queues.ts';
import type { Settings } from './settings.ts';
import { defineStorage } from './storage.ts';

export const stackName = (stage: string): string => `casting-ledger-${stage}`;

/** One stage of the service. `bundles` holds a folder for each function. */
export function defineStack(app: App, settings: Settings, bundles: string): Stack {
  const stack = new Stack(app, stackName(settings.stage), {
    description: 'casting-ledger: a referee for play-by-post tabletop games',
    tags: { application: 'casting-ledger', stage: settings.stage },
  });
  const storage = defineStorage(stack);
  const queues = defineQueues(stack);
  const { httpApi, publicUrl } = defineHttpApi(stack, settings);
  const functions = defineFunctions(stack, { ...storage, ...queues, settings, publicUrl, bundles });
  routeTo(httpApi, functions.api);
  const topic = defineAlarms(stack, settings, { ...functions, ...queues, httpApi });

  // The operator commands find a stack's tables and keys by these names.
  const outputs: Record<string, [value: string, description: string]> = {
    Url: [publicUrl, 'The address of the service'],
    OperatorKeySecret: [storage.operatorKey.secretArn, 'The secret that holds the operator key'],
    MasterKeySecret: [storage.masterKey.secretArn, 'The secret that holds the master key'],
    LedgerTable: [storage.tables.ledger.tableName, 'The table of entries'],
    ViewsTable: [storage.tables.views.tableName, 'The table of snapshots and tallies'],
    OpsTable: [storage.tables.ops.tableName, 'The table of games, webhooks and Discord links'],
    AlarmTopic: [topic.topicArn, 'The topic that alarms are sent to'],
    Stopped: [String(settings.stopped), 'Whether the service is stopped'],
  };
  for (const [name, [value, description]] of Object.entries(outputs))
    new CfnOutput(stack, name, { value, description });
  return stack;
}
