import { readLink } from '../core/proof/link.ts';
import { counted } from '../core/rules/sentence.ts';
import { openDataFolder } from '../local/data-folder.ts';
import { LOCAL_TABLES } from '../local/database.ts';
import { readSettings } from '../local/settings.ts';
import { SetupError } from '../local/setup-error.ts';
import type { Deployment, GameSummary } from '../operator/deployment.ts';
import { exitOnSignal } from './exit.ts';
import { dataSetting } from './paths.ts';
import type { Output } from './terminal.ts';

export interface TargetOptions extends Output {
  readonly stack?: string;
}

export interface Target extends Deployment {
  /** Throws if the service may be running. */
  requireStopped(): void;
  close(): Promise<void>;
}

async function openFolder(create: boolean): Promise<Target> {
  const { database, keys } = await openDataFolder(readSettings(dataSetting()).data, { create });
  // This process holds the folder's lock, so no server does.
  return { ...database, tables: LOCAL_TABLES, masterKey: async () => keys.masterKey, requireStopped: () => {} };
}

/** Runs a task on the stack that is named, or else on the data folder, which is made only if `create`. */
export async function onTarget<T>(
  { stack, create = false }: TargetOptions & { readonly create?: boolean },
  task: (target: Target) => Promise<T>,
): Promise<T> {
  if (stack?.trim() === '') throw new SetupError('--stack needs the name of a stack, such as casting-ledger-prod.');
  exitOnSignal();
  const target = await (stack === undefined
    ? openFolder(create)
    : (await import('./stack.ts')).openStack(stack.trim()));
  try {
    return await task(target);
  } finally {
    await target.close();
  }
}

export function gameIdIn(typed: string): string {
  const id = readLink(typed)?.game ?? typed.trim().toLowerCase();
  if (/^[0-9a-f]{32}$/.test(id)) return id;
  throw new SetupError(`“${typed.replace(/#.*/s, '')}” is neither a game’s id, of 32 hex digits, nor a link to it.`);
}

export const describeGame = ({ id, name, entries }: GameSummary): string =>
  `${name} (${id}, ${counted(entries, 'entry', 'entries')})`;
