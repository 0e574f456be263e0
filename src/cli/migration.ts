import { counted } from '../core/rules/sentence.ts';
import { filesIn } from '../local/folder/files.ts';
import type { Migration } from '../local/folder/migrate.ts';
import { type OnProgress, withProgress } from './progress.ts';
import { warn } from './terminal.ts';

export const whileMigrating = <T>(task: (onProgress: OnProgress) => Promise<T>): Promise<T> =>
  withProgress('Reading the tables of release 1.0.0', task);

/** On standard error, since it is no part of any command's answer. */
export function tellMigration(folder: string, migration: Migration | undefined): void {
  if (!migration) return;
  const { games, entries, damaged } = migration;
  const { database, retired } = filesIn(folder);
  warn(
    `Moved ${counted(games, 'game')} with ${counted(entries, 'entry', 'entries')} to ${database}, and checked the copy.`,
    ...damaged.map(({ id, detail }) => `warning: Game ${id} was damaged already. ${detail}`),
    `The old files are in ${retired}. They are no longer used: delete them when you like.`,
  );
}
