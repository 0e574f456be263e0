import type { Child } from 'hono/jsx';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { branchesOf } from '../../core/game/json-schema.ts';
import { LIMITS } from '../../core/rules/limits.ts';
import { SCHEMAS, type Schema } from './components.ts';

/** A JSON Schema as a list of fields that a person can read. */

/** Descriptions mark code as Markdown does. */
export const Prose = ({ text = '' }: { text?: string }): JSX.Element => (
  <>{text.split('`').map((part, index) => (index % 2 ? <code>{part}</code> : part))}</>
);

const joined = (parts: readonly Child[], joint: string): Child[] =>
  parts.flatMap((part, index) => (index === 0 ? [part] : [joint, part]));

/** Leaves out the bound that all numbers share. */
function range({ minimum, maximum }: Schema): string {
  const low = minimum === undefined || minimum <= -LIMITS.number ? '' : ` from ${minimum}`;
  return low + (maximum === undefined || maximum >= LIMITS.entries ? '' : ` to ${maximum}`);
}

function typeOf(schema: Schema): Child {
  const { $ref, items, additionalProperties: values, 'x-reference': named } = schema;
  const words = schema.enum ?? (schema.const === undefined ? undefined : [schema.const]);
  if ($ref) return <a href={`#${$ref.slice(SCHEMAS.length)}`}>{$ref.slice(SCHEMAS.length)}</a>;
  if (words) {
    return joined(
      words.map((word) => <code>{String(word)}</code>),
      ' | ',
    );
  }
  if (schema.anyOf ?? schema.oneOf) return joined([...new Set(branchesOf(schema).map(typeOf))], ' or ');
  if (named) return `${named}, by name or ${named === 'seat' ? 'number' : 'id'}`;
  if (schema.prefixItems) return ['[', joined(schema.prefixItems.map(typeOf), ', '), ']'];
  if (typeof items === 'object') return ['list of ', typeOf(items)];
  if (typeof values === 'object' && values.type) return ['map of ', typeOf(values)];
  const length = schema.maxLength === undefined ? '' : `, up to ${schema.maxLength}`;
  return [schema.type ?? 'any'].flat().join(' or ') + range(schema) + length;
}

/** The objects that a field holds, in a list or a union, and that have no name of their own. */
const objectsIn = (schema: Schema): Schema[] =>
  branchesOf(schema).flatMap((branch) =>
    typeof branch.items === 'object' ? objectsIn(branch.items) : branch.properties ? [branch] : [],
  );

export function Fields({ of, omit = [] }: { of: Schema; omit?: readonly string[] }): JSX.Element {
  const fields = Object.entries(of.properties ?? {}).filter(([name]) => !omit.includes(name));
  return (
    <ul class="fields">
      {fields.map(([name, field]) => (
        <li>
          <code class="name">{name}</code>{' '}
          <span class="muted">
            {typeOf(field)}
            {field.default === undefined
              ? !of.required?.includes(name) && ' · optional'
              : ` · default ${JSON.stringify(field.default)}`}
          </span>
          {field.description && (
            <p>
              <Prose text={field.description} />
            </p>
          )}
          {objectsIn(field).map((inner, index) => [index > 0 && <p class="eyebrow">or</p>, <Fields of={inner} />])}
        </li>
      ))}
    </ul>
  );
}
