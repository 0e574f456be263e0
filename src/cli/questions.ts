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

const hidden = (message: string, otherwise: string = ''): Promise<string> =>
  askWith(
    password,
    message,
    `Set LEDGER_PASSPHRASE${otherwise}, or run this in a terminal to be asked for the passphrase.`,
  );

const setPassphrase = (): string | undefined => process.env.LEDGER_PASSPHRASE?.trim() || undefined;

/** That of a backup which exists, however weak. */
export async function passphrase(): Promise<string> {
  const given = setPassphrase() ?? (await hidden('Passphrase:'));
  if (given.trim() === '') throw new SetupError('The passphrase cannot be empty.');
  return given;
}

/** A strong one for a new backup. It is `made` if the user has yet to be told it. */
export async function newPassphrase(make: boolean): Promise<{ text: string; made: boolean }> {
  const { makePassphrase, weaknessOf } = await import('../operator/passphrase.ts');
  if (make) return { text: makePassphrase(), made: true };
  const set = setPassphrase();
  const text = set ?? (await hidden('Passphrase (or just Enter, to have one made):', ', add --new-passphrase'));
  if (text.trim() === '') return newPassphrase(true);
  const weakness = weaknessOf(text);
  if (weakness) {
    const tooWeak = `The passphrase is too weak: ${weakness}.`;
    const refusal = `${tooWeak} Choose another, or add --new-passphrase to have one made.`;
    if (set === undefined && /^(y|yes|)$/i.test((await ask(`${tooWeak} Make one for you? (Y/n)`, refusal)).trim())) {
      return newPassphrase(true);
    }
    throw new SetupError(refusal);
  }
  // A slip would lock the backup for good.
  if (set === undefined && text !== (await hidden('The same again:')))
    throw new SetupError('The two passphrases differ.');
  return { text, made: false };
}
