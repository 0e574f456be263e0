import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { mkdtemp } from 'node:fs/promises';
import { Agent } from 'node:http';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { promisify } from 'node:util';
import { DynamoDBClient, type DynamoDBClientConfig } from '@aws-sdk/client-dynamodb';
import dynalite from 'dynalite';
import { Level } from 'level';
import { createTables } from '../store/dynamodb/create-tables.ts';
import { openStore, type TableNames } from '../store/dynamodb/store.ts';
import type { Store } from '../store/store.ts';
import { closeIteratorsOnReturn } from './close-iterators.ts';
import { SetupError } from './setup-error.ts';

export const LOCAL_TABLES: TableNames = { ledger: 'ledger', views: 'views', ops: 'ops' };

export interface Database {
  readonly client: DynamoDBClient;
  readonly store: Store;
  /** Another client of the same database, closed with it. */
  connect(config?: DynamoDBClientConfig): DynamoDBClient;
  close(): Promise<void>;
}

/** dynalite opens its files lazily and crashes if they are locked, so try the lock first. */
async function checkUnlocked(path: string): Promise<void> {
  const level = new Level(path);
  try {
    await level.open();
  } catch (error) {
    const cause = (error as Error).cause as NodeJS.ErrnoException | undefined;
    throw new SetupError(
      cause?.code === 'LEVEL_LOCKED'
        ? `Another casting-ledger is using ${path}. Stop it, or set LEDGER_DATA to another folder.`
        : `The tables in ${path} do not open: ${cause?.message ?? error}`,
    );
  }
  await level.close();
}

/**
 * Runs dynalite in this process, with its tables at `path`, or in memory without one. It checks no credentials, so it
 * gets no TCP port: only a socket in a folder that no other user can enter.
 */
export async function openDatabase(path?: string): Promise<Database> {
  if (path !== undefined) await checkUnlocked(path);
  const folder = await mkdtemp(join(tmpdir(), 'casting-ledger-'));
  const removeFolder = (): void => rmSync(folder, { recursive: true, force: true });
  process.once('exit', removeFolder);
  const socketPath = process.platform === 'win32' ? `\\\\.\\pipe\\${basename(folder)}` : join(folder, 'socket');
  closeIteratorsOnReturn();
  const server = dynalite({ path, createTableMs: 0, deleteTableMs: 0 });
  // Otherwise it hangs up on idle connections, now and then just as one is used again.
  server.keepAliveTimeout = 0;
  await once(server.listen(socketPath), 'listening');

  const clients: DynamoDBClient[] = [];
  const connect = (config: DynamoDBClientConfig = {}): DynamoDBClient => {
    const client = new DynamoDBClient({
      endpoint: 'http://127.0.0.1',
      region: 'local',
      credentials: { accessKeyId: 'local', secretAccessKey: 'local' },
      // Given here so that the user's own AWS settings, which could have the SDK look up metadata, play no part.
      defaultsMode: 'standard',
      accountIdEndpointMode: 'disabled',
      endpointDiscoveryEnabled: false,
      authSchemePreference: ['sigv4'],
      retryMode: 'standard',
      maxAttempts: 4,
      useFipsEndpoint: false,
      useDualstackEndpoint: false,
      requestHandler: { httpAgent: new Agent({ keepAlive: true, maxSockets: 64, ...{ socketPath } }) },
      ...config,
    });
    clients.push(client);
    return client;
  };
  const client = connect();
  await createTables(client, LOCAL_TABLES);

  return {
    client,
    connect,
    store: openStore(client, LOCAL_TABLES),
    async close() {
      for (const one of clients) one.destroy();
      server.closeAllConnections();
      await promisify(server.close.bind(server))();
      process.off('exit', removeFolder);
      removeFolder();
    },
  };
}
