import { rulesOf } from '../core/game/rules.ts';
import { counted, quoted } from '../core/rules/sentence.ts';
import { fileText } from '../input/file-text.ts';
import { rulebookSchema } from '../input/rulebook/json-schema.ts';
import { type BookError, checkRulebookText } from '../input/rulebook/read.ts';
import { BUNDLED_BOOKS, bundledBook } from '../input/rulebook/shelf.ts';
import { SetupError } from '../local/setup-error.ts';
import { EXIT } from './exit.ts';
import { readInput } from './paths.ts';
import { type Output, print, printJson } from './terminal.ts';

/** `file:line:` is what editors and terminals make a link of. */
const errorLine = (file: string, { field, line, detail, matches = [] }: BookError): string =>
  `${file}${line ? `:${line}` : ''}: ${field}: ${detail}${matches.length > 0 ? `. Nearest: ${matches.join(', ')}` : ''}`;

export async function checkBook(file: string, { json }: Output): Promise<void> {
  const { stored: rulebook, errors } = checkRulebookText(fileText(await readInput(file)));
  if (errors) process.exitCode = EXIT.no;
  if (json) return printJson({ valid: !errors, errors: errors ?? [], rulebook });
  if (errors) return print(...errors.map((error) => errorLine(file, error)));
  const { ruleset, commands } = rulesOf({ ruleset: 'custom', rulebook });
  const actions = [...commands.values()].flatMap(({ variants }) => [...(variants?.keys() ?? [])]);
  print(
    `${quoted(ruleset.title)} has no errors. It has ${counted(actions.length, 'action')}${actions.length > 0 ? `: ${actions.join(', ')}` : ''}.`,
  );
}

export function showBook(name: string): void {
  const book = bundledBook(name);
  if (!book)
    throw new SetupError(
      `There is no bundled book “${name}”. Choose from ${BUNDLED_BOOKS.map(({ id }) => id).join(', ')}.`,
    );
  process.stdout.write(book.yaml);
}

export const showSchema = (): void => printJson(rulebookSchema());
