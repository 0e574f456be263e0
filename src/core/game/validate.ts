import type * as z from 'zod';
import { asStored } from '../proof/bytes.ts';
import type { Command } from '../proof/entry.ts';
import { type FieldError, Refusal } from '../rules/refusal.ts';
import type { GameCommand } from './contract.ts';
import type { GameState } from './state.ts';

type Issue = z.core.$ZodIssue;

const CODES: Partial<Record<Issue['code'], FieldError['code']>> = {
  invalid_type: 'wrong-type',
  invalid_value: 'not-a-choice',
  too_big: 'too-big',
  too_small: 'too-small',
  unrecognized_keys: 'unknown-field',
};

const REQUIRED = 'is required';

const KINDS: Readonly<Record<string, string>> = {
  int: 'a whole number',
  number: 'a number',
  string: 'text',
  boolean: 'true or false',
  array: 'a list',
  tuple: 'a list',
  object: 'an object',
  record: 'an object',
};

const items = (count: number | bigint): string => `${count} item${count === 1 ? '' : 's'}`;

/** Our wording for the faults that people make most. Undefined keeps zod's. */
function wording(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.input === undefined) return REQUIRED;
  switch (issue.code) {
    case 'invalid_type':
      return `must be ${KINDS[issue.expected] ?? issue.expected}`;
    case 'invalid_value':
      return `must be one of ${issue.values.join(', ')}`;
    case 'invalid_union':
      return Array.isArray(issue.options) ? `must be one of ${issue.options.join(', ')}` : undefined;
    case 'too_big':
      if (issue.origin === 'string') return `must be at most ${issue.maximum} characters`;
      return issue.origin === 'array'
        ? `must have at most ${items(issue.maximum)}`
        : `must be at most ${issue.maximum}`;
    case 'too_small':
      if (issue.origin === 'string') return 'must not be empty';
      return issue.origin === 'array'
        ? `must have at least ${items(issue.minimum)}`
        : `must be at least ${issue.minimum}`;
    default:
      return undefined;
  }
}

function errorsOf(issue: Issue, outer: readonly PropertyKey[]): FieldError[] {
  const path = [...outer, ...issue.path];
  const at = (detail: string, ...more: string[]): FieldError => ({
    field: [...path, ...more].map((step) => String(step).slice(0, 80)).join('.') || 'body',
    code: detail === REQUIRED ? 'required' : (CODES[issue.code] ?? 'invalid'),
    detail,
  });
  if (issue.code === 'unrecognized_keys') return issue.keys.map((key) => at('is not a known field', key));
  if (issue.code === 'invalid_key') return issue.issues.flatMap((inner) => errorsOf(inner, path));
  if (issue.code !== 'invalid_union' || issue.errors.length === 0) return [at(issue.message)];
  // Of a union, speak of the branch that has the value's type.
  const wrongType = ([first]: Issue[]): boolean => first?.code === 'invalid_type' && first.path.length === 0;
  const branch = issue.errors.find((errors) => !wrongType(errors));
  return branch
    ? branch.flatMap((inner) => errorsOf(inner, path))
    : [at(issue.errors.map(([first]) => first?.message).join(', or '))];
}

/** A rulebook may have a field called `constructor`, which a schema would otherwise find in every object. */
function ownFields(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(ownFields);
  if (typeof value !== 'object' || value === null || Object.getPrototypeOf(value) !== Object.prototype) return value;
  const copy = Object.create(null);
  for (const [field, inner] of Object.entries(value)) copy[field] = ownFields(inner);
  return copy;
}

/** The parsed value, or a refusal that names each field at fault. */
export function validate<Z extends z.ZodType>(schema: Z, value: unknown): z.infer<Z> {
  const result = schema.safeParse(ownFields(value), { error: wording });
  if (result.success) return result.data;
  const errors = result.error.issues.flatMap((issue) => errorsOf(issue, [])).slice(0, 10);
  const detail = errors.map((error) => `${error.field}: ${error.detail}`).join('; ');
  throw new Refusal('invalid', 'invalid-field', detail, { errors });
}

/**
 * A command as the rulebook in force reads it. One that waited for a yes, or is decided again, was validated under
 * what may have been another book. Throws a `Refusal`.
 */
export function underBook(
  { rulebook }: GameState,
  { rule, recorded, variants }: GameCommand,
  command: Command,
): Command {
  if (!rulebook || rule.seal) return command;
  const variant = variants?.get(String(command[rule.variants?.field ?? '']));
  return asStored(validate(variant?.recorded ?? recorded, command) as Command);
}
