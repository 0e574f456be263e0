/**
 * What a newer API breaks of an older. What callers send may only get wider; what they read keeps its fields and
 * their types, and may gain fields, choices and kinds.
 */

const FLOORS = ['minimum', 'minLength', 'minItems'];
const CEILINGS = ['maximum', 'maxLength', 'maxItems'];

function branchesOf(schema, root) {
  if (schema.$ref) return branchesOf(root.components.schemas[schema.$ref.split('/').at(-1)], root);
  return (schema.anyOf ?? schema.oneOf)?.flatMap((branch) => branchesOf(branch, root)) ?? [schema];
}

const typesOf = (branches) => (branches.every(({ type }) => type) ? branches.flatMap(({ type }) => type) : undefined);
const choicesOf = (schema) => schema.enum ?? (schema.const === undefined ? undefined : [schema.const]);
const within = (narrow, wide) => wide === undefined || narrow?.every((item) => wide.includes(item));

function narrowed(old, now) {
  return [
    ...FLOORS.filter((bound) => now[bound] > (old[bound] ?? -Infinity)),
    ...CEILINGS.filter((bound) => now[bound] < (old[bound] ?? Infinity)),
    ...(now.pattern !== undefined && now.pattern !== old.pattern ? ['pattern'] : []),
    ...(old.default !== undefined && JSON.stringify(old.default) !== JSON.stringify(now.default) ? ['default'] : []),
    ...(within(choicesOf(old), choicesOf(now)) ? [] : ['choices']),
    ...(now.required ?? []).filter((field) => !old.required?.includes(field)).map((field) => `need of ${field}`),
  ];
}

function branchBreaks(context, old, now, at) {
  const faults = context.sent
    ? narrowed(old, now).map((what) => `${at}: its ${what} changed`)
    : (old.required ?? [])
        .filter((field) => !now.required?.includes(field))
        .map((field) => `${at}.${field} may be absent`);
  if (!context.sent && old.const !== undefined && !choicesOf(now)?.includes(old.const))
    faults.push(`${at} is another value`);
  for (const [field, inner] of Object.entries(old.properties ?? {})) {
    const kept = now.properties?.[field];
    faults.push(...(kept ? schemaBreaks(context, inner, kept, `${at}.${field}`) : [`${at}.${field} is gone`]));
  }
  for (const part of ['items', 'additionalProperties', 'propertyNames']) {
    if (typeof old[part] !== 'object') continue;
    faults.push(
      ...(now[part] === false
        ? [`${at} takes no ${part}`]
        : schemaBreaks(context, old[part], now[part] ?? {}, `${at}[]`)),
    );
  }
  return faults;
}

function schemaBreaks(context, oldSchema, nowSchema, at) {
  const [old, now] = [branchesOf(oldSchema, context.old), branchesOf(nowSchema, context.now)];
  const [narrow, wide] = context.sent ? [old, now] : [now, old];
  if (!within(typesOf(narrow), typesOf(wide))) return [`${at} has another type`];
  return old.flatMap((branch) => {
    const tag = branch.properties?.type?.const;
    const alike = now.filter((other) => String(other.type) === String(branch.type) || now.length === 1);
    const heirs = alike.filter((other) => other.properties?.type?.const === tag);
    if (heirs.length === 0) return [`${at}: ${tag ?? branch.type} is gone`];
    const faults = heirs.map((heir) => branchBreaks(context, branch, heir, tag ? `${at}(${tag})` : at));
    return faults.reduce((fewest, others) => (others.length < fewest.length ? others : fewest));
  });
}

function contentBreaks(context, old, now, at) {
  return Object.entries(old?.content ?? {}).flatMap(([type, { schema }]) =>
    now?.content?.[type] ? schemaBreaks(context, schema, now.content[type].schema, at) : [`${at} as ${type} is gone`],
  );
}

/** A parameter list as the object that it amounts to. */
const asObject = (parameters = []) => ({
  type: 'object',
  properties: Object.fromEntries(parameters.map((one) => [`${one.in} ${one.name}`, one.schema])),
  required: parameters.filter(({ required }) => required).map((one) => `${one.in} ${one.name}`),
});

function operationBreaks(roots, old, now, at) {
  const [sent, read] = [true, false].map((sending) => ({ ...roots, sent: sending }));
  const ways = ({ security = [] }) => (security.length === 0 ? ['{}'] : security.map((way) => JSON.stringify(way)));
  return [
    ...(old.operationId === now.operationId ? [] : [`${at} has another operationId`]),
    ...(within(ways(old), ways(now)) ? [] : [`${at} needs another token`]),
    ...(now.requestBody?.required && !old.requestBody?.required ? [`${at} needs a body`] : []),
    ...schemaBreaks(sent, asObject(old.parameters), asObject(now.parameters), at),
    ...contentBreaks(sent, old.requestBody, now.requestBody, `${at} body`),
    ...Object.entries(old.responses).flatMap(([status, answer]) => {
      const kept = now.responses[status];
      if (!kept) return [`${at} ${status} is gone`];
      const lost = Object.keys(answer.headers ?? {}).filter((name) => !kept.headers?.[name]);
      return [
        ...lost.map((name) => `${at} ${status} lost ${name}`),
        ...contentBreaks(read, answer, kept, `${at} ${status}`),
      ];
    }),
  ];
}

export function apiBreaks(old, now) {
  const operations = Object.entries(old.paths).flatMap(([path, methods]) =>
    Object.entries(methods).flatMap(([method, operation]) => {
      const [kept, at] = [now.paths[path]?.[method], `${method.toUpperCase()} ${path}`];
      return kept ? operationBreaks({ old, now }, operation, kept, at) : [`${at} is gone`];
    }),
  );
  // A webhook's body is one that the caller reads.
  const webhooks = Object.entries(old.webhooks).flatMap(([name, { post }]) =>
    contentBreaks({ old, now, sent: false }, post.requestBody, now.webhooks[name]?.post.requestBody, `webhook ${name}`),
  );
  return [...operations, ...webhooks];
}

/** The same for the answer of `GET /v1/rulesets`, which alone describes sheets, events and prompts. */
export function rulesetBreaks(old, now) {
  const each = (sent, olds, nows, at) =>
    Object.entries(olds).flatMap(([name, schema]) =>
      nows[name] ? schemaBreaks({ sent }, schema, nows[name], `${at} ${name}`) : [`${at} ${name} is gone`],
    );
  const options = (prompts) =>
    Object.fromEntries(
      Object.entries(prompts).map(([kind, { options }]) => [kind, { enum: options, default: options[0] }]),
    );
  return old.flatMap(({ id, sheet, houseRules, commands, events, prompts }) => {
    const kept = now.find((ruleset) => ruleset.id === id);
    if (!kept) return [`${id} is gone`];
    return [
      ...each(true, { houseRules, ...commands }, { houseRules: kept.houseRules, ...kept.commands }, id),
      ...each(true, options(prompts), options(kept.prompts), `${id} prompt`),
      ...each(false, { sheet, ...events }, { sheet: kept.sheet, ...kept.events }, id),
    ];
  });
}
