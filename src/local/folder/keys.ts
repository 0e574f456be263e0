import { randomBytes } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { type ParseError, parse, printParseErrorCode } from 'jsonc-parser';
import * as z from 'zod';
import { gameIds } from '../../ledger/directory.ts';
import { unwrapSecret } from '../../ledger/secrets.ts';
import { unlessDamaged } from '../../store/errors.ts';
import type { Store } from '../../store/store.ts';
import { SetupError } from '../setup-error.ts';
import { writeDurably } from './files.ts';

const key = (least: number): z.ZodString =>
  z
    .string({ error: ({ input }) => (input === undefined ? 'is missing' : 'must be text in double quotes') })
    .min(least, 'is cut short');

const keysSchema = z.object({ masterKey: key(32), operatorKey: key(1) }, 'is not a JSON object');

export type Keys = z.infer<typeof keysSchema>;

const PUT_BACK = 'Put back a copy of it: the games cannot be played without it.';

export const keysMissing = (file: string): SetupError => new SetupError(`${file} is missing. ${PUT_BACK}`);

/** Names the fault and its place, and quotes nothing, since the text holds the keys. */
function syntaxFault(text: string, { error, offset }: ParseError): string {
  const comma = /^[}\]]/.test(text.slice(offset)) ? /,\s*$/.exec(text.slice(0, offset)) : null;
  const lines = text.slice(0, comma?.index ?? offset).split('\n');
  const words = printParseErrorCode(error)
    .replace(/\B[A-Z]/g, ' $&')
    .toLowerCase();
  return `${comma ? 'a trailing comma' : words} at line ${lines.length}, column ${(lines.at(-1) as string).length + 1}`;
}

export async function readKeys(file: string): Promise<Keys> {
  const text = new TextDecoder().decode(await readFile(file));
  if (text.trim() === '') throw new SetupError(`${file} is empty. ${PUT_BACK}`);
  const errors: ParseError[] = [];
  const { data, error } = keysSchema.safeParse(parse(text, errors, { disallowComments: true }));
  if (errors[0]) {
    throw new SetupError(`${file} is not JSON: ${syntaxFault(text, errors[0])}. Mend that, or put back a copy of it.`);
  }
  if (data) return data;
  const [{ path, message }] = error.issues as [z.core.$ZodIssue];
  throw new SetupError(`In ${file}, ${String(path[0] ?? 'the text')} ${message}. ${PUT_BACK}`);
}

export const newKeys = (): Keys => ({
  masterKey: randomBytes(32).toString('hex'),
  operatorKey: randomBytes(24).toString('hex'),
});

export const writeKeys = (file: string, keys: Keys): Promise<void> =>
  writeDurably(file, `${JSON.stringify(keys, null, 2)}\n`);

/** One game that opens shows that the keys are the right ones. Any that does not is then damaged. */
export async function checkKeysFit(store: Store, { masterKey }: Keys, file: string): Promise<void> {
  let tried = false;
  for await (const game of gameIds(store)) {
    const [first] = (await store.ledger.get([{ game, seq: 0 }]).catch(unlessDamaged)) ?? [];
    if (!first?.secret) continue;
    try {
      unwrapSecret(masterKey, game, first.secret);
      return;
    } catch {
      tried = true;
    }
  }
  if (tried) {
    throw new SetupError(
      `The master key in ${file} opens none of the games here: it is another folder’s, or was changed. Put back this folder’s own.`,
    );
  }
}
