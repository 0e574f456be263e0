import Database from 'libsql';
import { failed, isBusy } from './connection.ts';

/**
 * Takes the lock on an empty file, and gives the way to let go, or undefined if it is taken. Node has no file locks of
 * its own. SQLite's are the operating system's, so one ends with its process, however that ends.
 */
export function tryLock(file: string): (() => void) | undefined {
  let database: Database.Database | undefined;
  try {
    database = new Database(file);
    database.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
    return () => database?.close();
  } catch (error) {
    database?.close();
    return isBusy(error) ? undefined : failed(error);
  }
}
