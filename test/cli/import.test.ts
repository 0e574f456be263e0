import { expect, it } from 'vitest';
import { FIFTH_EDITION_SPELLS } from '../../src/input/rulebook/bundled/fifth-edition-spells.ts';
import { gameOn, terminal } from '../support/cli.ts';

const cli = terminal();
const server = await cli.serve();

async function casterIn(settings, sheet = {}) {
  const { gm, joinLink } = await gameOn(server, settings);
  await gm.send({ type: 'add-caster', name: 'Mira', sheet });
  return {
    run: (input, ...options) => cli.run(['import', joinLink, '-', '--caster', 'mira', ...options], { input }),
    spells: async () => (await gm.state()).casters[0].sheet.spells,
  };
}

it('imports more spells than one command holds, once', { timeout: 60_000 }, async () => {
  const { run, spells } = await casterIn({ ruleset: 'custom', rulebook: '5e' });
  const file = FIFTH_EDITION_SPELLS.trim().split('\n').slice(0, 121).join('\r\n');
  expect(await run(file, '--dry-run')).toMatchObject({
    stderr: '',
    stdout: expect.stringContaining('Would add 120 spells: Acid Arrow, '),
  });
  const bad = await run(`${file}\r\nWish,high`);
  expect(bad).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^error: Line 122: “Wish”.*\nNothing was added/),
  });
  const tooMany = await run(FIFTH_EDITION_SPELLS);
  expect(tooMany).toMatchObject({ status: 1, stderr: expect.stringContaining('40000 bytes') });
  expect(await spells()).toEqual([]);

  expect(await run(file)).toMatchObject({ status: 0, stdout: expect.stringContaining('does not use: “classes”') });
  expect((await run(file)).stdout).toContain('There is nothing new to add.');
  expect(await spells()).toHaveLength(120);
});

it('goes by the rules for learning, row by row', { timeout: 60_000 }, async () => {
  const { run, spells } = await casterIn({ ruleset: 'defiant' }, { magic: 2, paradigm: 'Runes' });
  expect((await run('Spell;Tier;Paradigm\nWard;1;Runes\nDoom;6;Runes')).stderr).toMatch(/^error: Line 3: “Doom”/);
  expect((await run('Spell;Tier\nWard;1')).stderr).toContain('it needs a column headed “paradigm”');
  const { stdout } = await run('Spell;Tier;Paradigm\nWard;Tier 1;runes', '--json');
  expect(JSON.parse(stdout).receipts).toHaveLength(1);
  expect(await spells()).toMatchObject([{ name: 'Ward', tier: 1, paradigm: 'Runes' }]);
});
