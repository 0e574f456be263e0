import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { rulesOf } from '../../../src/core/game/rules.ts';
import { attempt, Refusal } from '../../../src/core/rules/refusal.ts';
import { meaningOf } from '../../../src/input/posts/line.ts';
import { readPost } from '../../../src/input/posts/post.ts';

const rules = rulesOf({ ruleset: 'spirit' });
const read = (text) => readPost(rules, text);
const said = (text) => read(text).map(({ command: { verb, values } }) => [verb.name, ...values.values()].join(' | '));
const meanings = (text) => read(text).map(({ command }) => meaningOf(command));
const faultOf = (text) => attempt(() => read(text));

describe('a post', () => {
  test.each([
    ['She leaps. [roll]2d6+3[/roll]', ['roll | 2d6+3']],
    ['[dice]2d6+3[/dice] and [[1d20]], then [[ 3d6 ]].', ['roll | 2d6+3', 'roll | 1d20', 'roll | 3d6']],
    ['[roll=Climb]2d6+3[/roll] [dice="Climb high"]d8[/dice]', ['roll | 2d6+3 | Climb', 'roll | 1d8 | Climb high']],
    ['[roll=Hide]1d20[/roll] [roll=Secret door]1d20[/roll]', ['roll | 1d20 | Hide', 'roll | 1d20 | Secret door']],
    ['/roll 2d6+3 Climb\n/r d4 Swing at the orc', ['roll | 2d6+3 | Climb', 'roll | 1d4 | Swing at the orc']],
    ['/roll 1d20 Hide\n[[1d20 Secret door]]', ['roll | 1d20 | Hide', 'roll | 1d20 | Secret door']],
    ['/roll 1d20 "Attack 2"', ['roll | 1d20 | Attack 2']],
    ['/bind Firebolt\nShe aims.\n/cast at Hexer, Ghoul 2', ['bind | Firebolt', 'cast | Hexer, Ghoul 2']],
    ['/rest night\n/answer roll\n/next round', ['rest | night', 'answer | roll', 'next-round']],
    ['/me swings: [[1d8]]', ['roll | 1d8']],
    ['/roll 1d6 note=not [[1d8]]', ['roll | 1d6 | not [[1d8]]']],
    ['[quote=Bo]/roll 1d4[/quote]/roll 1d6\n[quote]It`s[/quote] it`s [[1d8]]', ['roll | 1d6', 'roll | 1d8']],
    ['> [quote]\n> /roll 1d4\n\n/roll 1d6', ['roll | 1d6']],
    ['Use `[quote]` tags.\n/roll 1d6', ['roll | 1d6']],
    ['```\n/roll 1d4\n```\n/roll 1d6', ['roll | 1d6']],
    ['[quote]\n```\n/roll 1d4\n[/quote]\n/roll 1d6', ['roll | 1d6']],
    ['- She climbs.\n\n    [[1d6]]', ['roll | 1d6']],
    ['[spoiler]Thoughts[/spoiler] ||more|| [[1d6]] [private thoughts]', ['roll | 1d6']],
  ])('%j has its commands', (text, commands) => {
    expect(said(text)).toEqual(commands);
  });

  test.each([
    '[[Main Page]] [[3]] [[D20 System]] [[ooc: 2d6 of them?]] [[dd]]',
    '/me waves\n/ooc back soon\n/r/rpg says so\n/shrug\n/constructor',
    'She would /roll 1d6 if she could. [roll] call!',
    '[quote]/roll 1d6[/quote] [QUOTE="Bo, post:3"]\n[quote]a[/quote]\n[[1d6]]\n[/QUOTE]',
    '[quote]never closed\n/roll 1d6',
    '[quote]a [/quote] [[1d6]] [/quote]',
    '> /roll 1d6\n>> [[1d6]]\n- > [roll]1d6[/roll]\n&gt; /csat',
    '<blockquote class="q">\n/roll 1d6\n</blockquote> <code>[[1d6]]</code> <!-- [[1d6]] -->',
    '`[[1d6]]` ``a ` [[1d6]]`` [code=js]\n/roll 1d6\n[/code] [noparse][[1d6]][/noparse]',
    '````\n```\n/roll 1d6\n```\n````\n~~~ text\n/roll 1d6\n~~~\n```\n[[1d6]]',
    'Like so:\n\n    /roll 1d6\n\t[[1d6]]',
  ])('%j has none', (text) => {
    expect(said(text)).toEqual([]);
  });

  test.each([
    ['Hello\n/csat at Hexer', 2, /Did you mean \/cast/],
    ['/rol 1d6', 1, /Did you mean \/roll/],
    ['/roll2d6', 1, /Did you mean \/roll/],
    ['> Go on\r\n/roll 1d6', 2, /blank line/],
    ['> Go on\nI do.\n[[1d6]]', 3, /blank line/],
    ['[[1d6]]\n\n[roll]2d[/roll]', 3, /dice: /],
    ['[[2d6+]]', 1, /dice: /],
    ['[roll]2d6 and on', 1, /never closed/],
    ['/bind', 1, /spell: is required/],
    ['/cast Firebolt', 1, /targets: is required. Write it after “at”/],
    ['/rest nightly', 1, /must be one of night, four-hours/],
    ['/roll 1d6 colour=red', 1, /colour: is not a field of \/roll, which has dice, label/],
    ['/roll 1d6 as=Bo', 1, /as: is not a field/],
    ['/void twelve', 1, /entry: must be a whole number/],
    ['/roll 1d6 label="Up', 1, /never closed/],
    ['/bind A spell=B', 1, /given twice/],
    ['/add-seat Cy', 1, /public/],
    ['/remove-seat Bo', 1, /public/],
    ['/add-foe Ghoul HP=12', 1, /hp is a secret/],
    ['[[D20 System]]\n'.repeat(101), 101, /at most 100 double brackets/],
    ['[[1d6]]\n'.repeat(21), 21, /at most 20 commands/],
  ])('%j is a fault on line %i', (text, line, message) => {
    expect(faultOf(text)).toMatchObject({
      code: 'invalid-post',
      extra: { line },
      message: expect.stringMatching(message),
    });
  });

  test.each([
    '/secret-roll 1d20',
    '/gmroll 1d20',
    '/w gm [[1d20]]',
    '/roll 1d20 hidden=yes',
    '[roll=secret]1d20[/roll]',
    '/roll 1d20 secret',
    '/r 1d20 # Hidden',
    '/roll 1d20 label="private"',
    '[[1d20 secret]]',
    '[roll]1d20 hidden[/roll]',
    '[dice hidden]1d20[/dice]',
    '[hiddenroll]1d20[/hiddenroll]',
    '[spoiler=Rolls][roll]1d20[/roll][/spoiler]',
    '[details="Rolls"]\n/cast at Hexer\n[/details]',
    '[spoiler]/roll 1d20[/spoiler]',
    '<details>\n\n[[1d20]]\n</details>',
    '||[[1d20]]||',
    '||/roll 1d20||',
    '>![[1d20]]!<',
  ])('%j points to secret-roll', (text) => {
    expect(faultOf(text).message).toMatch(/^Line \d: .*secret-roll/);
  });

  test('gives each command’s line and place in the text as it was sent', () => {
    const text = '\ufeffUp\\!\r\n\r\nShe \\[roll\\]1d6\\[/roll\\] leaps.\r\n  /rest night \r\nDone';

    expect(read(text).map(({ line, start, end }) => [line, text.slice(start, end)])).toEqual([
      [3, '\\[roll\\]1d6\\[/roll\\]'],
      [4, '/rest night'],
    ]);
  });
});

const CLEAN = `She climbs. [roll="Climb high"]2d6+3[/roll] [[1d20]]
[quote]
/roll 1d4
[/quote]
> /roll 1d8

/bind "Bolt at dawn" caster=Mira
/cast at Hexer, "Ghoul 2" note="It's now"
/rest four-hours`;

const SAVINGS = {
  capitals: (text) => text.toUpperCase(),
  CRLF: (text) => text.replaceAll('\n', '\r\n'),
  'spaces around lines': (text) => text.replace(/^.+$/gm, '  $& '),
  'double spaces': (text) => text.replace(/(?<=\S) (?=\S)/g, '  '),
  'no-break spaces': (text) => text.replaceAll(' ', '\u00a0'),
  'curly quotation marks': (text) => text.replace(/"([^"]*)"/g, '“$1”').replaceAll("'", '’'),
  backslashes: (text) => text.replace(/[[\]+>"=-]/g, '\\$&'),
};

test('no way of saving a post, or mix of ways, changes what it means', () => {
  const property = fc.property(fc.subarray(Object.values(SAVINGS)), (ways) => {
    expect(meanings(ways.reduce((text, way) => way(text), CLEAN))).toEqual(meanings(CLEAN));
  });

  expect(meanings(CLEAN)).toHaveLength(5);
  fc.assert(property, { seed: 1, numRuns: 100 });
});

test.each([
  ['[roll=Climb]2d6+3[/roll]', '/r 2D6 + 3 climb', true],
  ['/cast Firebolt at Hexer,Ghoul 2', "/cast targets='Hexer, Ghoul 2' spell = Firebolt", true],
  ['/roll 2d6+3', '/roll 2d6+4', false],
  ['/roll 2d6 Climb', '/roll 2d6 Attack', false],
  ['/cast at Ghoul 1', '/cast at Ghoul 2', false],
])('%j and %j are the same command: %s', (one, other, same) => {
  expect(JSON.stringify(meanings(one).map(Object.values)).length).toBeGreaterThan(10);
  if (same) expect(meanings(one)).toEqual(meanings(other));
  else expect(meanings(one)).not.toEqual(meanings(other));
});

const PROSE = [
  ...['/roll 1d6', '[[1d8]]', '[roll]1d4[/roll]', '/rest night', 'prose', ' ', '    ', '> ', '- ', '\\'],
  ...['\n', '\n', '\n\n', '\r\n', '||', '>!', '!<', '[spoiler]', '[/spoiler]', '<blockquote>', '</blockquote>'],
];
const ALL = [...PROSE, '`', '```', '\n```\n', '~~~', '<!--', '-->', '[code]', '[/code]'];
const joined = (piece) => fc.array(piece, { maxLength: 12, size: 'max' }).map((parts) => parts.join(''));
const textOf = (...pieces) => joined(fc.constantFrom(...pieces));
const quoted = (text) => text.map((inner) => `[quote=Bo]${inner}[/quote]`);
/** But for one with a closing tag too many and then an opening one: quoted, it is two quotations with words between. */
const anyPost = fc.oneof(
  joined(fc.oneof(textOf(...PROSE), quoted(textOf(...PROSE)))),
  fc.tuple(textOf(...ALL), quoted(textOf(...ALL)), textOf(...ALL)).map((parts) => parts.join('')),
  textOf(...ALL, '[quote]'),
  textOf(...ALL, '[/quote]'),
);

const QUOTINGS = [
  (text) => `[quote="Ana, post:3"]\n${text}\n[/quote]`,
  (text) => `[QUOTE]${text}[/QUOTE]`,
  (text) => text.replace(/^/gm, '> '),
];

test('quoting any post, in BBCode or Markdown, nested or not, runs nothing', () => {
  let live = 0;
  const quotings = fc.array(fc.constantFrom(...QUOTINGS), { minLength: 1, maxLength: 3 });
  const property = fc.property(anyPost, quotings, (text, ways) => {
    const alone = faultOf(text);
    live += Number(!(alone instanceof Refusal) && alone.length > 0);
    expect(said(`${ways.reduce((inner, way) => way(inner), text)}\n\nWell rolled.`)).toEqual([]);
  });

  fc.assert(property, { seed: 1, numRuns: 2000 });
  expect(live).toBeGreaterThan(200);
});

test.each([
  ['deep quotations', (size) => `${'[quote]'.repeat(size / 16)}[[1d6]]${'[/quote]'.repeat(size / 16)}`],
  ['unclosed quotations', (size) => '[quote]\n/r d6\n'.repeat(size / 16)],
  ['deep Markdown quotations', (size) => `${'> '.repeat(size / 2)}[[1d6]]`],
  ['unfinished tags', (size) => '[quote='.repeat(size / 8)],
  ['stray closing tags', (size) => `[quote]${'[/quote][[1d6]]'.repeat(size / 16)}[/quote]`],
  ['unclosed code in a quotation', (size) => `[quote]${'\n```[code]'.repeat(size / 10)}`],
  ['brackets', (size) => '['.repeat(size)],
  ['spaces', (size) => `/me${' '.repeat(size)}waves`],
])('64 KB of %s runs nothing', (_, make) => {
  expect(said(make(64 * 1024))).toEqual([]);
});
