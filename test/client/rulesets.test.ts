import { expect, test } from 'vitest';
import { creationSchema } from '../../src/core/game/create.ts';
import { jsonSchemaOf } from '../../src/core/game/json-schema.ts';
import { allRules } from '../../src/core/game/rules.ts';

/**
 * Writes the client's types from the rulesets' schemas. They cannot be inferred: the game holds every ruleset's rules
 * under one type, and the client may name no ruleset's code.
 */

const PLAIN = { integer: 'number', number: 'number', string: 'string', boolean: 'boolean', null: 'null' };
const union = (types) => [...new Set(types)].join(' | ');
const literal = (value) => (typeof value === 'string' ? `'${value}'` : String(value));
const pascal = (word) => word[0].toUpperCase() + word.slice(1);

/** What is `sent` may be read-only, and may give a seat by name. */
function typeOf(schema, sent) {
  const inner = (part) => typeOf(part, sent);
  const { type, items, prefixItems, properties = {}, required = [], additionalProperties: rest } = schema;
  const branches = (schema.anyOf ?? schema.oneOf)?.filter(
    (one) => sent || !one.description?.startsWith('In a request'),
  );
  if (branches) return union(branches.map(inner));
  if (schema.enum || 'const' in schema) return union((schema.enum ?? [schema.const]).map(literal));
  if (sent && schema['x-reference'] === 'seat') return 'number | string';
  if (prefixItems) return `${sent ? 'readonly ' : ''}[${prefixItems.map(inner).join(', ')}]`;
  if (type === 'array') return `${sent ? 'Readonly' : ''}Array<${inner(items ?? {})}>`;
  if (type !== 'object') return union([type].flat().map((one) => PLAIN[one] ?? 'unknown'));
  const fields = Object.entries(properties).map(
    ([name, part]) =>
      `${/^\w+$/.test(name) ? name : literal(name)}${required.includes(name) ? '' : '?'}: ${inner(part)}`,
  );
  const others = rest ? [`[key: string]: ${fields.length > 0 ? 'unknown' : inner(rest)}`] : [];
  return fields.length + others.length > 0 ? `{ ${[...fields, ...others].join('; ')} }` : 'Record<string, never>';
}

const answered = (schema) => jsonSchemaOf(schema, 'output');
const typed = (type, { properties, required = [] }) => ({
  type: 'object',
  properties: { type: { const: type }, ...properties },
  required: ['type', ...required],
});

const UNIONS = {
  command: ({ commands }) => [...commands.values()].map(({ json }) => typeOf(json, true)),
  recorded: (rules) =>
    [creationSchema(rules), ...[...rules.recorded.values()].map((command) => command.recorded)].map((schema) =>
      typeOf(answered(schema)),
    ),
  event: ({ events }) => [...events].map(([type, { schema }]) => typeOf(typed(type, answered(schema)))),
};

function source() {
  const alias = (name, types) => `type ${name} =${types.map((type) => `\n  | ${type}`).join('')};\n`;
  const unions = Object.entries(UNIONS).flatMap(([part, typesOf]) => {
    const each = allRules().map(typesOf);
    const shared = each[0].filter((type) => each.every((types) => types.includes(type)));
    const own = (types) => [`Shared${pascal(part)}`, ...types.filter((type) => !shared.includes(type))];
    return [
      alias(`Shared${pascal(part)}`, shared),
      ...allRules().map(({ ruleset }, index) => alias(pascal(ruleset.id) + pascal(part), own(each[index]))),
    ];
  });
  const rulesets = allRules().flatMap(({ ruleset: { id, sheet }, houseRules }) => [
    `  ${id}: {`,
    ...Object.keys(UNIONS).map((part) => `    ${part}: ${pascal(id)}${pascal(part)};`),
    `    sheet: ${typeOf(answered(sheet.schema))};`,
    `    houseRules: ${typeOf(answered(houseRules.schema))};`,
    '  };',
  ]);
  return [
    '// biome-ignore-all format: written from the schemas by `npm test -- test/client/rulesets.test.ts --update`\n',
    ...unions,
    '/** By ruleset: its commands as they are sent and as entries hold them, its events, its sheet and its house rules. */',
    'export interface Rulesets {',
    ...rulesets,
    '}\n',
  ].join('\n');
}

test('the client’s types are those of the schemas; if not, run this file with --update', async () => {
  await expect(source()).toMatchFileSnapshot('../../src/client/rulesets.ts');
});
