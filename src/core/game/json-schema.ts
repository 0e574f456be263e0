import * as z from 'zod';

/** As much of JSON Schema as our zod schemas produce, with the marks of `rules/fields.ts`. */
export interface JsonSchema {
  readonly type?: string | readonly string[];
  /** What a rulebook calls the field. */
  readonly title?: string;
  readonly description?: string;
  readonly default?: unknown;
  readonly const?: unknown;
  readonly enum?: readonly unknown[];
  readonly minimum?: number;
  readonly maximum?: number;
  readonly maxLength?: number;
  readonly properties?: Readonly<Record<string, JsonSchema>>;
  readonly required?: readonly string[];
  readonly propertyNames?: JsonSchema;
  readonly additionalProperties?: JsonSchema | boolean;
  readonly items?: JsonSchema | boolean;
  readonly prefixItems?: readonly JsonSchema[];
  readonly maxProperties?: number;
  readonly minItems?: number;
  readonly maxItems?: number;
  readonly anyOf?: readonly JsonSchema[];
  readonly oneOf?: readonly JsonSchema[];
  readonly 'x-text'?: 'line' | 'prose';
  readonly 'x-term'?: string;
  readonly 'x-reference'?: string;
  /** The kind of `names` that holds what a reference means when it is left out. Forms show that one, and send it. */
  readonly 'x-implied'?: string;
  readonly 'x-new'?: true;
  /** A whole command, of any type. */
  readonly 'x-command'?: true;
  readonly 'x-gm-only'?: true;
  /** Of a number's values, from its minimum up. */
  readonly 'x-names'?: readonly string[];
  readonly 'x-since'?: number;
  readonly 'x-words-since'?: Readonly<Record<string, number>>;
  readonly 'x-own'?: true;
  readonly 'x-id'?: true;
  readonly 'x-dice'?: true;
  readonly 'x-plain-dice'?: true;
  /** An action's `with`. As in a command, one of its fields that is blank is left out. */
  readonly 'x-inputs'?: true;
  readonly 'x-rulebook'?: true;
  /** Empty text is a value of the field, and does not leave it out. */
  readonly 'x-may-be-empty'?: true;
}

/** `input` describes what may be sent; `output`, what is answered. */
export function jsonSchemaOf(schema: z.ZodType, io: 'input' | 'output' = 'input'): JsonSchema {
  const { $schema: _, ...json } = z.toJSONSchema(schema, { io });
  return json as JsonSchema;
}

/** The alternatives of a union, or the schema itself. */
export const branchesOf = (schema: JsonSchema): readonly JsonSchema[] =>
  (schema.anyOf ?? schema.oneOf)?.flatMap(branchesOf) ?? [schema];

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
