import { readLink } from '../core/proof/link.ts';
import { counted } from '../core/rules/sentence.ts';
import type { Access } from '../local/folder/open.ts';
import { SetupError } from '../local/setup-error.ts';
import type { Deployment, GameSummary } from '../operator/deployment.ts';
import { exitOnSignal } from './exit.ts';
import type { Folder } from './folder.ts';
import type { Output } from './terminal.ts';

export interface TargetOptions extends Output {
  readonly stack?: string;
}

/** Runs a task on the stack that is named, or else on the data folder, with the `access` that it needs there. */
export async function onTarget<T>(
  { stack }: TargetOptions,
  access: Access,
  task: (target: Deployment & Partial<Folder>) => Promise<T>,
): Promise<T> {
  if (stack?.trim() === '') throw new SetupError('--stack needs the name of a stack, such as casting-ledger-prod.');
  exitOnSignal();
  const target = await (stack === undefined
    ? (await import('./folder.ts')).openFolder(access)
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
