import { parse } from '@bbob/parser';
import fc from 'fast-check';
import { parseHTML } from 'linkedom';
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

const bbcodeOf = (nodes) =>
  nodes
    .map((node) =>
      typeof node === 'string' ? node.replaceAll('<', '&lt;') : `<${node.tag}>${bbcodeOf(node.content)}</${node.tag}>`,
    )
    .join('');

/** A snippet as a real parser of its markup reads it. */
const parsed = (format, snippet) => {
  const html = { markdown: htmlOf, bbcode: (text) => bbcodeOf(parse(text)), html: (text) => text }[format](snippet);
  return parseHTML(`<html><body>${html}</body></html>`).document.body;
};
const textsOf = (body, selector) => [...body.querySelectorAll(selector)].map((node) => node.textContent);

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
    [
      'html',
      `<p>Entry 4: Wren rolls 2d6: 3 + 5 = <strong>8</strong>.<br>${left}<br>Sent by Ana. <a href="${link}">Check it</a></p><blockquote><p>Note: “Up I go”</p></blockquote>\n`,
    ],
  ])('in %s has the result, what is left, the link and the note', (format, expected) => {
    expect(quote(game, [seq], format, 'Up I go')).toBe(expected);
  });

  test('keeps a note’s paragraphs and lines, all inside its quotation', () => {
    const note = 'Up.\n \n\n# Higher\n===\n    Entry 9: 20';
    const of = (format) => quote(game, [seq], format, note);

    expect(textsOf(parsed('markdown', of('markdown')), 'blockquote > *')).toEqual([
      'Note: “Up.',
      '# Higher\n===\nEntry 9: 20”',
    ]);
    expect(textsOf(parsed('html', of('html')), 'blockquote > p')).toEqual(['Note: “Up.', '# Higher===Entry 9: 20”']);
    expect(textsOf(parsed('bbcode', of('bbcode')), 'quote')).toEqual(['Note: “Up.\n\n# Higher\n===\nEntry 9: 20”']);
    expect(of('text')).toContain('\nNote: “Up.\n>\n> # Higher\n> ===\n> Entry 9: 20”\n');
  });

  test('gives a prompt’s default and its deadline as that now stands, until it is answered', () => {
    const later = game.fork();
    later.send({ type: 'set-house-rules', houseRules: { answerWithinHours: 24 } });
    const call = later.send({ type: 'call', seat: 2, dice: 'd6', label: 'Spot' });
    const waiting = () => quote(later, [call.seq], 'text').match(/^Waiting: .*/gm);
    expect(waiting()).toEqual([expect.stringMatching(/Spot.* The default is \w+, on 2026-01-02 at 12:00 UTC\.$/)]);

    later.send({ type: 'extend', hours: 3 });
    expect(waiting()[0]).toContain('2026-01-02 at 15:00 UTC');

    later.send({ type: 'answer', prompt: `p_${call.seq}`, choice: 'roll' }, { seat: 2, dice: [3] });
    expect(waiting()).toBe(null);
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

const MARKED_UP = ['markdown', 'bbcode', 'html'];
const shapeOf = (snippets) => ({
  lines: Object.values(snippets).map((snippet) => snippet.split(/[\n\r\v\f\u0085\u2028\u2029]/).length),
  tags: MARKED_UP.map((format) =>
    [...parsed(format, snippets[format]).querySelectorAll('*')].map((tag) => [
      tag.localName,
      ...tag.getAttributeNames(),
    ]),
  ),
  brackets: snippets.bbcode.match(/\[[^\]]*\]?|\]/g),
});
const PLAIN = shapeOf(snippetsWith('Wren', 'Hello'));

function expectInert(snippets) {
  // Full-width brackets stand for those that a markup cannot escape.
  const words = (text) => text.normalize('NFKC').replace(/[\u200b\s]/g, '');

  expect(shapeOf(snippets)).toEqual(PLAIN);
  for (const format of MARKED_UP) {
    const read = parsed(format, format === 'bbcode' ? snippets.bbcode.replaceAll('&', '&amp;') : snippets[format]);
    expect(words(read.textContent), format).toBe(words(snippets.text.replaceAll(link, 'Check it')));
  }
  for (const snippet of MARKED_UP.map((format) => snippets[format]))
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
