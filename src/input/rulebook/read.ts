import { isObject } from '../../core/game/json-schema.ts';
import { asStored, utf8 } from '../../core/proof/bytes.ts';
import type { Fields } from '../../core/rules/table.ts';
import { readBook } from '../../core/rulesets/custom/book/read.ts';
import { BOOK_LIMITS } from '../../core/rulesets/custom/limits.ts';
import { type BookError, errorOf, refuseBook } from '../../core/rulesets/custom/set-rulebook.ts';
import { nearest } from '../names.ts';
import { BUNDLED_BOOKS, bundledBook } from './shelf.ts';
import { storedForm } from './stored-form.ts';
import { type Parsed, type Placed, parseYaml } from './yaml.ts';

export type { BookError };

/** A book in its stored form, or up to ten of its errors. */
export type Checked =
  | { readonly stored: Fields; readonly errors?: undefined }
  | { readonly stored?: undefined; readonly errors: readonly BookError[] };

/** A book that was copied with its Markdown fence. The first line of the fence stays as an empty one. */
const FENCED = /^(\n*)```\w*\n([\s\S]*\n)```\s*$/;

const nearestOf = (among: readonly string[], typed: string): string[] =>
  nearest(
    among.map((name) => ({ id: name, name })),
    typed,
    3,
  ).map(({ name }) => name);

function refused(flaws: readonly Placed[]): Checked {
  const first = flaws.toSorted((a, b) => (a.line ?? 0) - (b.line ?? 0)).slice(0, BOOK_LIMITS.errors);
  const errors = first.map((flaw): BookError => {
    const { field, detail } = errorOf(flaw);
    const { line, unknown } = flaw;
    return {
      field: field.toWellFormed(),
      ...(line && { line }),
      detail: detail.toWellFormed(),
      ...(unknown && { matches: nearestOf(unknown.among, unknown.name) }),
    };
  });
  return { errors };
}

function checkValue(written: unknown, parsed?: Parsed): Checked {
  const stored = storedForm(written);
  const flaws = readBook(stored);
  if (!Array.isArray(flaws)) return { stored: asStored(stored as Fields) };
  return refused(parsed ? flaws.map(parsed.placed) : flaws);
}

export function checkRulebookText(saved: string): Checked {
  // Neither a byte order mark nor the line ends of Windows count towards its size.
  const text = saved
    .replace(/^\ufeff/, '')
    .replace(/\r\n?/g, '\n')
    .replace(FENCED, '$1\n$2');
  const bytes = utf8(text).length;
  if (bytes > BOOK_LIMITS.bytes) {
    return refused([{ path: [], detail: `takes ${bytes} bytes, and a book has at most ${BOOK_LIMITS.bytes}` }]);
  }
  const parsed = parseYaml(text);
  return parsed.flaws.length > 0 ? refused(parsed.flaws) : checkValue(parsed.value, parsed);
}

const bundled = new Map<string, Checked>();

function checkBundled(name: string): Checked {
  const book = bundledBook(name);
  if (!book) {
    const among = BUNDLED_BOOKS.map(({ id }) => id);
    const detail = `is neither YAML, which has a colon, nor one of the bundled books: ${among.join(', ')}`;
    return refused([{ path: [], detail, unknown: { name, among } }]);
  }
  const checked = bundled.get(book.id) ?? checkRulebookText(book.yaml);
  bundled.set(book.id, checked);
  return structuredClone(checked);
}

/** Reads YAML text, an object, or the name of a bundled book: a string with no colon. */
export function checkRulebook(given: unknown): Checked {
  if (typeof given === 'string') return given.includes(':') ? checkRulebookText(given) : checkBundled(given);
  if (isObject(given)) return checkValue(given);
  return refused([{ path: [], detail: 'must be YAML text, an object, or the name of a bundled book' }]);
}

/** The same, and throws the errors as a `Refusal`. */
export function readRulebook(given: unknown): Fields {
  const { stored, errors } = checkRulebook(given);
  return stored ?? refuseBook(errors);
}

/** A request with its `rulebook`, unless that is blank, in its stored form. Throws a `Refusal`. */
export function withStoredBook({ rulebook, ...fields }: Fields): Fields {
  const blank = rulebook === undefined || rulebook === null || (typeof rulebook === 'string' && !rulebook.trim());
  return blank ? fields : { ...fields, rulebook: readRulebook(rulebook) };
}
