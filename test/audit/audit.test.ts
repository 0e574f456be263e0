import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { audit } from '../../src/audit/audit.ts';
import { parseExport } from '../../src/audit/read-export.ts';
import { exportGame } from '../../src/client/export.ts';
import { sameJson, utf8 } from '../../src/core/proof/bytes.ts';
import { RULESETS } from '../../src/core/rulesets/registry.ts';
import { honestGame, operatorOf } from '../support/forge.ts';
import { seeded } from '../support/random-game.ts';
import { newGame, startService, testDatabase } from '../support/service.ts';

const service = startService(await testDatabase());

const game = operatorOf('totem');
game.send({ type: 'roll', dice: '2d6', note: 'Zoë shouts “火🔥”' }, { seat: 2 });
game.send({ type: 'secret-roll', dice: 'd20' });
const file = game.export();

describe('an honest game', () => {
  test.each(RULESETS)('of $id verifies, with every kind of command and every link', async ({ id }) => {
    const played = honestGame(id, 11, 150);
    const links = [0, 63, 64, 149].map(played.link);

    expect(await audit(played.export(), { links, game: played.id })).toMatchObject({
      verdict: 'verified',
      entries: 150,
      pins: 4,
    });
  });

  test('is told what was checked, and what is still sealed', async () => {
    const { detail, ...verdict } = await audit(file, { links: [`[url=${game.link(3)}]${game.link(3)}[/url]`] });

    expect(verdict).toEqual({
      verdict: 'verified',
      game: game.id,
      name: 'A test',
      entries: 5,
      rolls: 1,
      unrevealed: 1,
      pins: 1,
      restores: [],
      sealedFoes: 0,
      editions: [{ v: 2, seq: 0 }],
    });
    expect(detail).toBe('Checked 5 entries, 1 roll and 1 link. Still sealed: 1 secret roll.');
  });

  test('verifies with a BOM, CRLF, indentation, reversed keys, escapes and further keys on its records', async () => {
    const reversed = (_, value) =>
      value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value;
    const records = file.records.map((record) => ({ note: null, ...record, text: 'Not hashed' }));
    const text = JSON.stringify({ ...file, records }, reversed, '\t')
      .replaceAll('\n', '\r\n')
      .replace('ë', '\\u00eb');

    expect(await audit(parseExport(utf8(`\ufeff${text}`)).data)).toMatchObject({ verdict: 'verified' });
  });

  test.each([0, 1, 2])('verifies when a note is redacted after page %i of its export', async (page) => {
    const { gm } = await newGame(service, 'spirit', { players: [] });
    for (let n = 0; n < 7; n++) await gm.send({ type: 'roll', dice: 'd6', note: `Note ${n}` });
    let pages = 0;
    const entries = async ({ from }) => {
      const answer = await gm.entries({ from, limit: 3 });
      if (pages++ === page) for (const entry of [1, 7]) await gm.send({ type: 'redact', entry });
      return answer;
    };

    expect(await audit(await exportGame({ entries }))).toMatchObject({
      verdict: 'verified',
      entries: page < 2 ? 10 : 8,
    });
  });
});

describe('what cannot be judged', () => {
  const withRecord = (seq, record) => ({ ...file, records: file.records.with(seq, record) });
  const { entry, note } = file.records[3];

  test.each([
    ['null', 'unreadable', null],
    ['another program’s JSON', 'unreadable', { name: 'a-package' }],
    ['an export with no checkpoint', 'unreadable', { ...file, checkpoint: undefined }],
    ['a checkpoint cut short', 'unreadable', { ...file, checkpoint: file.checkpoint.slice(0, -20) }],
    ['a record that is null', 'unreadable', withRecord(3, null)],
    ['a note with no salt', 'unreadable', withRecord(3, { entry, note: { text: note.text } })],
    ['half an emoji in a note', 'unreadable', withRecord(3, { entry, note: { ...note, text: '\ud83d' } })],
    ['a newer format', 'newer', { format: 'casting-ledger/2' }],
    ['an entry of a newer version', 'newer', withRecord(4, { entry: { v: 3, shape: 'unknown' } })],
    ['an unknown ruleset', 'newer', game.export(([{ command }]) => Object.assign(command, { ruleset: 'runes' }))],
    ['no records', 'incomplete', { ...file, records: [] }],
    ['a missing last record', 'incomplete', { ...file, records: file.records.slice(0, -1) }],
    ['a note missing with no redaction', 'incomplete', withRecord(3, { entry })],
  ])('%s is unverifiable: %s', async (_, reason, data) => {
    expect(await audit(data)).toMatchObject({ verdict: 'unverifiable', reason });
  });

  test.each([
    ['past the end', 'incomplete', game.link(3).replace('/3?', '/5?')],
    ['to another game', 'incomplete', operatorOf('totem', { seed: 1 }).link(1)],
    ['cut short', 'unreadable', game.link(3).slice(0, -3)],
    ['with no pin', 'unreadable', game.link(3).split('?')[0]],
  ])('a link %s is unverifiable: %s', async (_, reason, link) => {
    expect(await audit(file, { links: [game.link(1), link] })).toMatchObject({ verdict: 'unverifiable', reason });
  });

  test('a join link given by mistake is not echoed with its token', async () => {
    const verdict = await audit(file, { links: [`https://ledger.example/g/${game.id}/join#seat1_abcdef`] });

    expect(verdict.verdict).toBe('unverifiable');
    expect(verdict.detail).not.toContain('seat1_');
  });

  test('a file cut off anywhere, or in UTF-16, is unreadable', () => {
    const bytes = utf8(JSON.stringify(file));
    const cuts = Array.from({ length: bytes.length }, (_, length) => bytes.subarray(0, length));
    const files = [...cuts, Buffer.from(`\ufeff${JSON.stringify(file)}`, 'utf16le')];

    expect(new Set(files.map((cut) => parseExport(cut).reason))).toEqual(new Set(['unreadable']));
  });

  test('JSON nested 100,000 deep gets a verdict', async () => {
    const deep = JSON.parse(`${'['.repeat(100_000)}${']'.repeat(100_000)}`);
    const { verdict } = await audit(
      withRecord(3, { note, entry: { ...entry, command: { type: 'roll', dice: deep } } }),
    );

    expect(verdict).toMatch(/^(tampered|unverifiable)$/);
  });
});

describe('fuzzing', () => {
  test('no JSON, in any part of an export, verifies or throws', async () => {
    const places = [
      (json) => json,
      (checkpoint) => ({ ...file, checkpoint }),
      (records) => ({ ...file, records }),
      (record) => ({ ...file, records: file.records.with(0, record) }),
      (entry) => ({ ...file, records: file.records.with(3, { entry }) }),
    ];
    const property = fc.asyncProperty(fc.constantFrom(...places), fc.jsonValue(), async (place, json) => {
      expect((await audit(place(json))).verdict).toMatch(/^(tampered|unverifiable)$/);
    });

    await fc.assert(property, { seed: 5, numRuns: 150 });
  });

  const slotsOf = (value) =>
    typeof value === 'object' && value !== null
      ? Object.keys(value).flatMap((key) => [[value, key], ...slotsOf(value[key])])
      : [];
  const ODD = [undefined, null, true, -1, 0, 1, 2, 1.5, 2 ** 53, '', '__proto__', 'constructor', 'void', [], {}, [[]]];

  test.each(RULESETS)(
    'a $id game with one value changed and signed again never crashes the replay, or verifies with another result',
    async ({ id }) => {
      const played = honestGame(id, 3, 60);
      const random = seeded(7);
      const others = slotsOf(played.records).map(([holder, key]) => holder[key]);
      for (let run = 0; run < 80; run++) {
        const seq = random.int(1, 59);
        const forged = played.fork(seq + 1).export((entries) => {
          const slots = slotsOf(random.chance(0.4) ? entries[seq].command : entries[seq]);
          const [holder, key] = random.pick(slots.filter(([, name]) => name !== 'v'));
          holder[key] = structuredClone(random.pick(random.chance(0.6) ? ODD : others));
        });
        const [was, is] = [played, forged].map(({ records }) => records[seq].entry);
        const verdict = await audit(forged);

        // Another time, sender or command may be one that gives the same result.
        if (verdict.verdict === 'verified' && sameJson([was.roll, was.events], [is.roll, is.events])) continue;
        expect(verdict, JSON.stringify(is)).toMatchObject({ verdict: 'tampered', seq });
      }
    },
  );
});
