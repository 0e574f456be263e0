import * as z from 'zod';
import type { Rules } from '../../core/game/contract.ts';
import { jsonSchemaOf } from '../../core/game/json-schema.ts';
import { allRules } from '../../core/game/rules.ts';
import { type Route, route } from './route.ts';

const jsonSchema = z.looseObject({});
const byName = z.record(z.string(), jsonSchema);

export const rulesetView = z.object({
  id: z.string(),
  title: z.string(),
  summary: z.string(),
  sheet: jsonSchema,
  houseRules: jsonSchema.describe('Each with its default.'),
  commands: byName,
  events: byName,
  prompts: z.record(z.string(), z.object({ options: z.array(z.string()), input: jsonSchema.optional() })),
});

export type RulesetView = z.infer<typeof rulesetView>;

const mapOf = <T, V>(map: ReadonlyMap<string, T>, value: (item: T, name: string) => V): Record<string, V> =>
  Object.fromEntries([...map].map(([name, item]) => [name, value(item, name)]));

function viewRuleset({ ruleset, houseRules, commands, events, prompts }: Rules): RulesetView {
  const rules = jsonSchemaOf(houseRules.schema.partial());
  const properties = mapOf(new Map(Object.entries(rules.properties ?? {})), (rule, name) => ({
    ...rule,
    default: houseRules.defaults[name],
  }));
  return {
    id: ruleset.id,
    title: ruleset.title,
    summary: ruleset.summary,
    sheet: { ...jsonSchemaOf(ruleset.sheet.schema) },
    houseRules: { ...rules, properties },
    commands: mapOf(commands, ({ json }) => ({ ...json })),
    events: mapOf(events, ({ schema }, type) => ({
      ...jsonSchemaOf(z.object({ type: z.literal(type), ...schema.shape })),
    })),
    prompts: mapOf(prompts, ({ options, input }) => ({
      options: [...options],
      input: input && { ...jsonSchemaOf(input.schema) },
    })),
  };
}

let rulesets: RulesetView[] | undefined;

export function viewRulesets(): RulesetView[] {
  rulesets ??= allRules().map(viewRuleset);
  return rulesets;
}

export const serviceRoutes: Route[] = [
  route({
    id: 'health',
    method: 'get',
    path: '/health',
    summary: 'Whether the service is up. It reads no table.',
    access: 'anyone',
    answer: z.object({ status: z.literal('ok') }),
    handle: () => ({ status: 'ok' as const }),
  }),
  route({
    id: 'listRulesets',
    method: 'get',
    path: '/v1/rulesets',
    summary: 'Each ruleset’s sheet, house rules, commands, events and prompts, as JSON Schema.',
    access: 'anyone',
    errors: [429, 503],
    answer: z.object({ rulesets: z.array(rulesetView) }),
    handle: () => ({ rulesets: viewRulesets() }),
  }),
];
