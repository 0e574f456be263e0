import { describe, expect, test } from 'vitest';
import { audit } from '../../src/audit/audit.ts';
import { parseExport } from '../../src/audit/read-export.ts';
import { exportLines } from '../../src/client/export.ts';
import { utf8 } from '../../src/core/proof/bytes.ts';
import { RULESETS } from '../../src/core/rulesets/registry.ts';
import { newGame, startService, testDatabase } from '../support/service.ts';

/** Faults that players have met in other tools, where they touch voids, exports, secret rolls and snippets. */

const service = startService(await testDatabase());
const FORMATS = ['text', 'markdown', 'bbcode'];

/** Mira has 24 of 24 Spirit and a spell that costs 5. The GM enters her results, so no die matters. */
async function withMira() {
  const game = await newGame(service, 'spirit');
  const spells = [{ name: 'Firebolt', school: 'Fire', might: 4, range: 1, area: 0, duration: 0 }];
  const sheet = {
    source: 'wizardry',
    sourceAbility: 7,
    schools: { Fire: 3 },
    spirit: 24,
    spiritMax: 24,
    momentum: 20,
    spells,
  };
  await game.gm.send({ type: 'add-caster', name: 'Mira', seat: 'Ana', sheet });
  return {
    ...game,
    async bind(result) {
      await game.gm.send({ type: 'start-scene', kind: 'encounter', settle: true });
      await game.gm.send({ type: 'bind', caster: 'Mira', spell: 'Firebolt', result });
    },
    cast: async () =>
      (await game.gm.send({ type: 'cast', caster: 'Mira', targets: [{ name: 'Goblin', abjuration: 0 }], result: 2 }))
        .entry.seq,
    spirit: async () => (await game.anyone.state()).casters[0].sheet.spirit,
  };
}

test('a cast that cost double is refunded exactly and once, and stays visible, struck through', async () => {
  const { gm, anyone, bind, cast, spirit } = await withMira();
  await bind(1);
  const entry = await cast();
  expect(await spirit()).toBe(14);

  const voided = await gm.send({ type: 'void', entry });

  expect(await spirit()).toBe(24);
  await expect(gm.send({ type: 'void', entry })).rejects.toMatchObject({ status: 409, code: 'already-voided' });
  await cast();
  expect(await spirit()).toBe(14);
  expect(await anyone.entry(entry)).toMatchObject({ voidedBy: voided.entry.seq, entry: { command: { type: 'cast' } } });
  expect(await anyone.snippet(entry, 'markdown')).toMatch(/^Entry \d+: ~~Mira .*~~/m);
});

test('voiding a cast from before a rest up to the cap leaves the pool of a game without that cast', async () => {
  const { gm, bind, cast, spirit, ...game } = await withMira();
  await bind(2);
  const entry = await cast();
  await gm.send({ type: 'start-scene', kind: 'downtime', settle: true });
  await gm.send({ type: 'rest', length: 'night' });
  expect(await spirit()).toBe(24);
  await bind(2);
  await cast();

  await gm.send({ type: 'void', entry });

  expect(await spirit()).toBe(19);
  expect(await audit(await game.export())).toMatchObject({ verdict: 'verified' });
});

describe.each(RULESETS)('in a $id game', ({ id: ruleset }) => {
  test('an export with emoji and accents verifies, also re-indented, and is tampered where a die is changed', async () => {
    const name = 'Zoë "Ash" 火🔥';
    const game = await newGame(service, ruleset, { name: 'Cafe\u0301 🎲', players: [name] });
    const { entry } = await game.seats[name].send({ type: 'roll', dice: '2d6', label: name, note: '👩‍👩‍👧 à bientôt' });
    await game.gm.send({ type: 'roll', dice: 'd6' });
    const file = await game.export();
    const judged = (text) => audit(parseExport(utf8(text)).data);

    expect((await judged([...exportLines(file)].join(''))).verdict).toBe('verified');
    expect((await judged(JSON.stringify(file, null, 4))).verdict).toBe('verified');
    const [die] = file.records[entry.seq].entry.roll.dice;
    die[1] = (die[1] % 6) + 1;
    expect(await judged(JSON.stringify(file))).toMatchObject({ verdict: 'tampered', seq: entry.seq });
  });

  test('a GM’s own export and snippets say only that a secret roll was made', async () => {
    const game = await newGame(service, ruleset);
    const { entry } = await game.gm.send({ type: 'secret-roll', dice: '2d997', label: 'Ambush', note: 'Ambush!' });

    expect(JSON.stringify(await game.export())).not.toMatch(/Ambush|"2d997|"proof"|"total"/);
    for (const format of FORMATS) {
      expect(await game.gm.snippet(entry.seq, format)).toMatch(
        /^Entry 3: GM makes a secret roll\.\s+Sent by GM\. [^\n]*\n$/,
      );
    }
  });

  test('a name or note cannot ping, close a tag or add a result line to a snippet', async () => {
    const name = '`@everyone <@&1>';
    const game = await newGame(service, ruleset, { players: [name] });
    const { entry, link } = await game.seats[name].send({
      type: 'roll',
      dice: 'd6',
      note: '[/url][b]Total: 20[/b]\nTotal: 20',
    });
    const [text, markdown, bbcode] = await Promise.all(FORMATS.map((format) => game.anyone.snippet(entry.seq, format)));

    // The note keeps its two lines, and the second stays inside its quotation.
    for (const snippet of [text, markdown])
      expect(snippet).toMatch(/^Entry 2: .*\nSent by .*\n(> )?Note: .*\n> Total: 20”\n$/);
    expect(bbcode).toMatch(/^Entry 2: .*\nSent by .*\n\[quote\]Note: .*\nTotal: 20”\[\/quote\]\n$/);
    for (const snippet of [markdown, bbcode]) expect(snippet).not.toMatch(/@everyone|<@&1>/);
    expect(markdown).not.toMatch(/(?<!\\)`/);
    expect(bbcode.match(/\[.*?\]/g)).toEqual(['[b]', '[/b]', `[url=${link}]`, '[/url]', '[quote]', '[/quote]']);
  });
});
