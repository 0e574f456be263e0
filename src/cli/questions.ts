import input from '@inquirer/input';
import password from '@inquirer/password';
import { SetupError } from '../local/setup-error.ts';
import { oneLine } from '../narrate/markup.ts';

/** Asks at the terminal, on standard error. With no terminal it fails with `otherwise`. */
async function askWith(prompt: typeof input | typeof password, message: string, otherwise: string): Promise<string> {
  if (!process.stdin.isTTY) throw new SetupError(otherwise);
  return prompt({ message: oneLine(message) }, { output: process.stderr }).catch(() => {
    throw new SetupError('Cancelled. Nothing was changed.');
  });
}

export const ask = (message: string, otherwise: string): Promise<string> => askWith(input, message, otherwise);

/** A new passphrase is typed twice, since a slip would lock the backup for good. */
export async function passphrase({ isNew }: { isNew: boolean }): Promise<string> {
  const set = process.env.LEDGER_PASSPHRASE;
  if (set?.trim()) return set;
  const hidden = (message: string): Promise<string> =>
    askWith(password, message, 'Set LEDGER_PASSPHRASE, or run this in a terminal to be asked for the passphrase.');
  const typed = await hidden('Passphrase:');
  if (typed.trim() === '') throw new SetupError('The passphrase cannot be empty.');
  if (isNew && typed !== (await hidden('The same again:'))) throw new SetupError('The two passphrases differ.');
  return typed;
}
