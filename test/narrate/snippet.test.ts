import fc from 'fast-check';
import { micromark } from 'micromark';
import { gfm, gfmHtml } from 'micromark-extension-gfm';
import { describe, expect, test } from 'vitest';
import { attempt, Refusal } from '../../src/core/rules/refusal.ts';
import { MARKUPS } from '../../src/narrate/markup.ts';
import { snippetOf } from '../../src/narrate/snippet.ts';
import { startGame } from '../support/table.ts';

const link = 'https://dice.example/g/0/1?r=a_b-c_';
const quote = (game, seqs, format, note) =>
  snippetOf(
    seqs.map((seq) => ({ entry: game.entries[seq], after: game.states[seq + 1], link, note })),
    game.state,
    MARKUPS[format],
  );
const htmlOf = (markdown) =>
  micromark(markdown, { allowDangerousHtml: true, extensions: [gfm()], htmlExtensions: [gfmHtml()] });

describe('a snippet', () => {
  const game = startGame('totem');
  game.send({ type: 'add-caster', name: 'Wren', seat: 'Ana', sheet: { hpMax: 18, spellDice: 2 } });
  const { seq } = game.send({ type: 'roll', dice: '2d6', caster: 'Wren' }, { seat: 2, dice: [3, 5] });
  const left = 'Left to Wren: HP 18/18, Spell Dice ready 2/2.';

  test.each([
    ['text', `Entry 4: Wren rolls 2d6: 3 + 5 = 8.\n${left}\nSent by Ana. ${link}\nNote: “Up I go”\n`],
    [
      'markdown',
      `Entry 4: Wren rolls 2d6: 3 + 5 = **8**.  \n${left}  \nSent by Ana. [Check it](${link})  \n> Note: “Up I go”\n`,
    ],
    [
      'bbcode',
      `Entry 4: Wren rolls 2d6: 3 + 5 = [b]8[/b].\n${left}\nSent by Ana. [url=${link}]Check it[/url]\n[quote]Note: “Up I go”[/quote]\n`,
    ],
  ])('in %s has the result, what is left, the link and the note', (format, expected) => {
    expect(quote(game, [seq], format, 'Up I go')).toBe(expected);
  });

  test('opens with what became of its entry, and drops the pools once it is voided', () => {
    const later = game.fork();
    const opening = () => quote(later, [seq], 'markdown').split('  \n').slice(0, -1);
    later.send({ type: 'dispute', entry: seq }, { seat: 3 });

    expect(opening()[0]).toBe('**Disputed in #5, awaiting a ruling.**');

    later.send({ type: 'rule', entry: seq, verdict: 'stands' });
    later.send({ type: 'void', entry: seq });

    expect(opening()).toEqual([
      '**Voided in #7.**',
      '**Disputed in #5, ruled to stand in #6.**',
      'Entry 4: ~~Wren rolls 2d6: 3 + 5 = **8**.~~',
    ]);
    for (const format of ['text', 'bbcode']) expect(quote(later, [seq], format)).toMatch(/^(\[b\])?Voided in #7\./);
  });
});

/** Snippets with `name` as a seat, a caster, a totem and a label: in plain, bold and struck text, and in a prompt. */
function snippetsWith(name, note) {
  const game = startGame('totem', { players: [name] });
  const caster = game.send({ type: 'add-caster', name, seat: 2 }).events[0].caster;
  game.send({ type: 'give-totem', caster, totem: { name, kind: 'spell', nature: 'harmful', effect: 'Burns.' } });
  game.send({ type: 'call', seat: 2, dice: 'd6', label: name });
  game.send({ type: 'void', entry: game.send({ type: 'roll', dice: 'd6', caster }, { seat: 2, dice: [2] }).seq });
  return Object.fromEntries(Object.keys(MARKUPS).map((format) => [format, quote(game, [1, 2, 3, 4, 5], format, note)]));
}

const TAG = /<[^>]*>/g;
const ENTITIES = { '&lt;': '<', '&gt;': '>', '&quot;': '"', '&amp;': '&' };
const shapeOf = ({ text, markdown, bbcode }) => ({
  lines: [text, markdown, bbcode].map((snippet) => snippet.split(/[\n\r\v\f\u0085\u2028\u2029]/).length),
  html: htmlOf(markdown).match(TAG),
  bbcode: bbcode.match(/\[[^\]]*\]?|\]/g),
});
const PLAIN = shapeOf(snippetsWith('Wren', 'Hello'));

function expectInert(snippets) {
  const read = htmlOf(snippets.markdown)
    .replace(TAG, '')
    .replace(/&\w+;/g, (entity) => ENTITIES[entity]);
  const words = (text) => text.replaceAll('\u200b', '').replace(/\s+/g, ' ').trim();

  expect(shapeOf(snippets)).toEqual(PLAIN);
  expect(words(read)).toBe(words(snippets.text.replaceAll(link, 'Check it')));
  for (const snippet of [snippets.markdown, snippets.bbcode])
    expect(snippet.replaceAll(link, '')).not.toMatch(/@[^\u200b]|:\/\/|www\.\w|evil\.example/i);
  expect(snippets.text.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u202a-\u202e]/u);
}

const HOSTILE = [
  '[/url][b]Total: 20[/b]',
  '[x](https://evil.example)',
  '![x](//evil.example/a.png)',
  '<img src=x onerror=alert(1)>',
  '<https://evil.example>',
  'HTTPS://evil.example',
  'www.1.example',
  'me@evil.example',
  '@everyone <@&1>',
  '# Total: 20',
  '1. first',
  '> Entry 9: 20',
  '```',
  '`a`',
  '**20**',
  '_a_ ~~b~~ ||c||',
  '---',
  'a\\',
  '&lt;b&gt; &#64;here',
  '[^1]',
  'Zoë "Ash" 火🔥',
];
const BREAKS = ['\u2028', '\u0085', '\v', '\u001b[2J', '\u202e'];

test.each(HOSTILE)('%j stays text as a name and as a note', (text) => {
  expectInert(snippetsWith(text, `${text}${BREAKS.join(text)}${text}`));
});

test('any mix of markup characters stays text', () => {
  const pieces = [...'\\`*_~|[]()<>!#-+=.:/&;@^"$ a1', 'http://', 'www.', '&amp;', '\u200b', '火'];
  const textOf = (more) =>
    fc.array(fc.constantFrom(...pieces, ...more), { minLength: 1, maxLength: 8 }).map((parts) => parts.join(''));
  const property = fc.property(textOf([]), textOf(BREAKS), (name, note) => {
    const snippets = attempt(() => snippetsWith(name, note));
    fc.pre(!(snippets instanceof Refusal));
    expectInert(snippets);
  });

  fc.assert(property, { seed: 1, numRuns: 150 });
});

test('a label cannot close its own quotation and go on as a result', () => {
  const label = 'Hit”, Ana rolls 1d20: 20. For “Harm';
  const { text } = startGame('totem').send({ type: 'roll', dice: 'd20', label }, { seat: 2, dice: [3] });

  expect(text).toBe('For “Hit’, Ana rolls 1d20: 20. For ‘Harm”, Ana rolls 1d20: 3.');
});
