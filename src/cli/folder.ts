import { type Access, openDataFolder } from '../local/folder/open.ts';
import { readSettings } from '../local/settings.ts';
import type { Deployment } from '../operator/deployment.ts';
import { deleteEntries } from '../store/sqlite/purge.ts';
import { fileFaults } from '../store/sqlite/schema.ts';
import { tellMigration, whileMigrating } from './migration.ts';
import { dataSetting } from './paths.ts';

export interface Folder extends Deployment {
  readonly path: string;
  /** If the folder was made just now. */
  readonly newOperatorKey?: string;
}

/** The data folder that LEDGER_DATA names. */
export async function openFolder(access: Access): Promise<Folder> {
  const path = readSettings(dataSetting()).data;
  const { store, connection, keys, fresh, migration, close } = await whileMigrating((onProgress) =>
    openDataFolder(path, access, onProgress),
  );
  tellMigration(path, migration);
  return {
    path,
    store,
    close,
    newOperatorKey: fresh ? keys.operatorKey : undefined,
    masterKey: async () => keys.masterKey,
    deleteEntries: (game) => deleteEntries(connection, game),
    fileFaults: () => fileFaults(connection),
    // A command that needs this has asked for the folder's lock, which a server would hold.
    requireStopped: () => {},
  };
}
