import { describe, expect, test } from 'vitest';
import { apiBreaks, rulesetBreaks } from './breaks.ts';
import { releases } from './releases.ts';
import { surface } from './surface.ts';

const now = surface();

test('there is a release to keep faith with', () => {
  expect(releases().find(({ version }) => version === '1.0.0').rulesets).toEqual(['defiant', 'spirit', 'totem']);
});

/** What was broken on purpose since each release. Each has its upgrade step in the changelog. */
const DELIBERATE = { '1.0.0': ['spirit houseRules.momentumPerRound: its default changed'] };

describe.each(releases())('a program written against $version', ({ read, version }) => {
  test('finds every route as it was', () => {
    expect(apiBreaks(read('openapi.json'), now.openapi)).toEqual([]);
  });

  test('finds every sheet, command, event and prompt as it was', () => {
    expect(rulesetBreaks(read('rulesets.json'), now.rulesets)).toEqual(DELIBERATE[version] ?? []);
  });

  test('finds every command, flag, setting and export', () => {
    expect(read('names.json').filter((name) => !now.names.includes(name))).toEqual([]);
  });
});

describe('the comparison', () => {
  const ENTRIES = '/v1/games/{game}/entries';
  const changed = (part, change) => {
    const copy = structuredClone(now[part]);
    change(copy);
    return copy;
  };
  const limit = (api) => api.paths[ENTRIES].get.parameters.find(({ name }) => name === 'limit');
  const schemaWith = (api, ...fields) =>
    Object.values(api.components.schemas).find(({ properties = {} }) => fields.every((field) => field in properties));
  const game = (api) => schemaWith(api, 'scene', 'disputes');
  const secretRoll = (api) => schemaWith(api, 'blind');

  test.each([
    ['a route is removed', (api) => delete api.paths[ENTRIES], 'entries is gone'],
    ['a parameter is removed', (api) => api.paths[ENTRIES].get.parameters.pop(), 'is gone'],
    ['a parameter becomes required', (api) => Object.assign(limit(api), { required: true }), 'need of query limit'],
    ['a limit is lowered', (api) => Object.assign(limit(api).schema, { maximum: 999 }), 'maximum changed'],
    ['a status is removed', (api) => delete api.paths[ENTRIES].get.responses[200], '200 is gone'],
    ['a reader needs a token', (api) => Object.assign(api.paths['/health'].get, { security: [{ a: [] }] }), 'token'],
    ['an answer loses a field', (api) => delete game(api).properties.scene, 'scene is gone'],
    ['an answer’s field may be absent', (api) => game(api).required.pop(), 'may be absent'],
    ['an answer’s field changes type', (api) => Object.assign(game(api).properties.seq, { type: 'string' }), 'type'],
    ['a command loses a field', (api) => delete secretRoll(api).properties.blind, 'blind is gone'],
    [
      'a command is renamed',
      (api) => Object.assign(secretRoll(api).properties.type, { const: 'hide' }),
      'secret-roll is gone',
    ],
    ['a command loses a choice', (api) => schemaWith(api, 'type', 'verdict').properties.verdict.enum.pop(), 'choices'],
  ])('objects when %s', (_, change, complaint) => {
    expect(apiBreaks(now.openapi, changed('openapi', change)).join('\n')).toContain(complaint);
  });

  test.each([
    ['a ruleset is removed', (all) => all.shift(), 'spirit is gone'],
    ['a sheet loses a field', ([spirit]) => delete spirit.sheet.properties.luck, 'luck is gone'],
    ['an event is removed', ([spirit]) => delete spirit.events.cast, 'cast is gone'],
    ['a prompt gets another default', ([spirit]) => spirit.prompts.abjure.options.reverse(), 'default changed'],
  ])('objects when %s', (_, change, complaint) => {
    expect(rulesetBreaks(now.rulesets, changed('rulesets', change)).join('\n')).toContain(complaint);
  });

  test('lets things be added, and limits be raised', () => {
    const grown = changed('openapi', (api) => {
      api.paths['/v1/more'] = api.paths['/health'];
      limit(api).schema.maximum = 2000;
      game(api).properties.weather = { type: 'string' };
      game(api).required.push('weather');
      secretRoll(api).properties.whisper = { type: 'boolean' };
    });
    expect(apiBreaks(now.openapi, grown)).toEqual([]);
  });
});
