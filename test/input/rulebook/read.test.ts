import { Ajv } from 'ajv';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { rulebookSchema } from '../../../src/input/rulebook/json-schema.ts';
import { checkRulebook, readRulebook } from '../../../src/input/rulebook/read.ts';
import { BUNDLED_BOOKS } from '../../../src/input/rulebook/shelf.ts';
import { HEDGE } from '../../core/rulesets/custom/books.ts';

const CAST = 'actions.cast';
const STEP = `${CAST}.steps`;

test('the stored form has lists where order matters, and nothing else changed', () => {
  const stored = readRulebook(HEDGE);

  expect(stored).toMatchObject({
    tables: { price: [1, 3, 6] },
    sheet: [{ wits: { number: 1, min: -1, max: 3 } }, { mana: { counter: '6 + wits' } }, { hp: { counter: 10 } }],
    when: { sceneStart: [{ add: [{ mana: 1 }] }] },
  });
  expect(stored.actions[1]).toEqual({ rest: { approval: true, steps: [{ set: [{ mana: 'full' }, { hp: 'full' }] }] } });
  expect([readRulebook(parse(HEDGE)), readRulebook(stored), readRulebook(JSON.stringify(stored))]).toEqual(
    Array(3).fill(stored),
  );
});

test.each([
  ['a BOM and CRLF', `\ufeff${HEDGE.replaceAll('\n', '\r\n')}`],
  ['a Markdown fence', `\`\`\`yaml\n${HEDGE}\`\`\`\n`],
  ['CR alone', HEDGE.replaceAll('\n', '\r')],
  ['spaces at the ends of lines, and no last line end', HEDGE.replaceAll('\n', '  \n').trimEnd()],
  ['document marks and comments', `# Mine\n---\n${HEDGE}...\n`],
  ['CRLF that would take it past the limit', `${HEDGE}${'#\n'.repeat(14_000)}`.replaceAll('\n', '\r\n')],
])('a book with %s is the same book', (_, text) => {
  expect(readRulebook(text)).toEqual(readRulebook(HEDGE));
});

test.each([
  ['2d6 + (wits)', '2d6 + (wit)', `${STEP}.0.roll`, 23, /not defined/, 'wits'],
  ['2d6 + (wits)', '2d6 + wits', `${STEP}.0.roll`, 23, /\(formula\)/],
  ['2d6 + (wits)', '2d6!', `${STEP}.0.roll`, 23, /cap/],
  ['2d6 + (wits)', '5d10>=7', `${STEP}.0.roll`, 23, /5d10s>=7/],
  ['2d6 + (wits)', '4d6kh3ro=1', `${STEP}.0.roll`, 23, /order/],
  ['2d6 + (wits)', '2d6 * 2', `${STEP}.0.roll`, 23, /expected/],
  ['(spell.circle)d6', '(total)d6', `${STEP}.3.roll`, 32, /cannot name a step/],
  ['damage =', 'mana =', `${STEP}.3.roll`, 32, /already/],
  ['damage =', 'round =', `${STEP}.3.roll`, 32, /reserved/],
  ["== 'miss'", "== 'mis'", `${STEP}.2.if`, 29, /options/, 'miss'],
  ["== 'miss'", "= 'miss'", `${STEP}.2.if`, 29, /==/],
  ["== 'miss'", '== 1', `${STEP}.2.if`, 29, /cannot be compared/],
  ["== 'miss'", "< 'miss'", `${STEP}.2.if`, 29, /takes a number/],
  ["== 'miss'", '== ‘miss’', `${STEP}.2.if`, 29, /plain 'single quotes'/],
  ["result == 'miss'", "'miss' == result", `${STEP}.2.if`, 29, /double quotes/],
  ['-spell.circle}', 'min(1, wits)}', `${STEP}.2.add`, 30, /splits a formula/],
  ['-spell.circle}', 'price[1]}', `${STEP}.2.add.hp`, 30, /splits a formula/],
  [
    '-spell.circle}',
    "if result in ('miss', 'none') then 1 else 0}",
    expect.stringContaining(`${STEP}.2.add`),
    30,
    /splits a formula/,
  ],
  ['{hp: -', '{price: -', `${STEP}.2.add.price`, 30, /cannot be changed/],
  ['miss: otherwise', 'miss: total < 7', `${STEP}.1.cases.miss`, 28, /must be otherwise/],
  ['total >= 7', 'otherwise', `${STEP}.1.cases.weak hit`, 27, /last/],
  ['weak hit:', '7:', `${STEP}.1.cases.7`, 27, /whole number/],
  ['total >= 7', 'count(total, 1, total) > 0', `${STEP}.1.cases.weak hit`, 27, /bounds/],
  ['hp > 0', 'hp', `${CAST}.needs.0.that`, 18, /flag/],
  ['hp > 0', `${'('.repeat(21)}true${')'.repeat(21)}`, `${CAST}.needs.0.that`, 18, /20 deep/],
  ['Too hurt to cast {spell.name}.', '{spell.name} hurts.', `${CAST}.needs.0.else`, 19, /double quotes/],
  ['Too hurt to cast {spell.name}.', 'No: it hurts.', `${CAST}.needs.0.else`, 19, /double quotes/],
  ['{spell.name}.', 'that}', `${CAST}.needs.0.else`, 19, /closes no formula/],
  ['price[spell.circle]', "'low'", `${CAST}.spend.mana`, 21, /not defined.*double quotes/],
  ['    needs:', '    neds:', `${CAST}.neds`, 17, /not a key/, 'needs'],
  ['    approval: true', '    approval:', 'actions.rest.approval', 34, /empty/],
  ['    approval: true', '    approval: spell.circle > 1', 'actions.rest.approval', 34, /spell: true/],
  ['    approval: true', '\tapproval: true', expect.any(String), 34, /tabs/],
  ['6 + wits', '6 + hp', 'sheet.mana.counter', 6, /not defined before/],
  ['6 + wits', 'round', 'sheet.mana.counter', 6, /only in actions/],
  ['6 + wits', '1d6', 'sheet.mana.counter', 6, /rolls no dice/],
  ['6 + wits', '6.0', 'sheet.mana.counter', 6, /whole numbers/],
  ['6 + wits', '1000001', 'sheet.mana.counter', 6, /1000000/],
  ['6 + wits', '&a 6', 'sheet.mana.counter', 6, /anchors/],
  ['6 + wits', '!!int 6', 'sheet.mana.counter', 6, /tags/],
  ['min: -1, max: 3', 'min: 4, max: 3', 'sheet.wits.max', 5, /below min/],
  ['spell:\n  circle', '  hp: {flag: true}\nspell:\n  circle', 'sheet.hp', 8, /twice/],
  ['spell:\n  circle', '  __proto__: {flag: true}\nspell:\n  circle', 'sheet.__proto__', 8, /small letter/],
  ['circle: {number: 1', 'circle: {number: wits', 'spell.circle.number', 9, /not defined/],
  ['[1, 3, 6]', '[1, [3], 6]', 'tables.price.1', 3, /equally deep/],
  ['[1, 3, 6]', '[1, true]', 'tables.price.1', 3, /all numbers/],
  ['[1, 3, 6]', '{1: 1, a: 2}', 'tables.price', 3, /keys/],
  ['[1, 3, 6]', '[]', 'tables.price', 3, /empty/],
  ['harm: [hp]', 'harm:\u00a0[hp]', 'rulebook', 10, /no-break/],
  ['[hp]', '[price]', 'harm.0', 10, /not a number or a counter/],
  ['- add: {mana: 1}', '- say: Hello', 'when.sceneStart.0.say', 13, /no say in when/],
  ['name: Hedge magic', 'name: "\\ud800"', 'name', 1, /half/],
  ['name: Hedge magic\n', '', 'name', 1, /required/],
])('with %j changed to %j, the one error is at %s', (from, to, field, line, detail, nearest) => {
  const { errors } = checkRulebook(HEDGE.replace(from, to));

  expect(errors).toMatchObject([{ field, line, detail: expect.stringMatching(detail) }]);
  if (nearest) expect(errors[0].matches[0]).toBe(nearest);
});

test('up to ten errors are listed, by line, and an object’s have none', () => {
  const sheet = Object.fromEntries(Array.from({ length: 12 }, (_, n) => [`f${n}`, { number: 'what' }]));
  const book = { actions: { go: { approval: 3 } }, name: 'A', sheet };

  expect(checkRulebook(JSON.stringify(book, null, 1)).errors.map(({ field }) => field)).toEqual([
    'actions.go.approval',
    ...Array.from({ length: 9 }, (_, n) => `sheet.f${n}.number`),
  ]);
  expect(checkRulebook(book).errors[0]).not.toHaveProperty('line');
});

test.each([
  ['an unknown name', '5ee', /bundled/],
  ['a list', [], /must be YAML text/],
  ['two documents', `${HEDGE}---\n${HEDGE}`, /one YAML document/],
  ['30,001 bytes', `a: ${'é'.repeat(14_999)}`, /30001 bytes/],
  ['deep nesting', `a: ${'['.repeat(29_000)}`, /./],
  [
    '101 fields',
    {
      name: 'A',
      actions: {},
      sheet: Object.fromEntries([...'abcdef'].map((name, n) => [name, { number: 0, size: n ? 20 : 1 }])),
    },
    /at most 100/,
  ],
])('%s is refused', (_, given, detail) => {
  expect(checkRulebook(given).errors[0].detail).toMatch(detail);
});

describe('the JSON Schema', () => {
  const fits = new Ajv({ strict: false }).compile(rulebookSchema());

  test.each(BUNDLED_BOOKS)('fits $id as it is written and as it is stored', ({ id, name, yaml }) => {
    expect([fits(parse(yaml)), fits(readRulebook(id)), readRulebook(id).name]).toEqual([true, true, name]);
  });

  test.each([
    ['needs:', 'neds:'],
    ['counter: 10', 'counter: 10, min: 1'],
    ['- add: {mana: 1}', '- say: Hello'],
  ])('finds %j changed to %j', (from, to) => {
    expect(fits(parse(HEDGE.replace(from, to)))).toBe(false);
  });
});
