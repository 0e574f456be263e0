import { describe, expect, it } from 'vitest';
import { discordTable, startDiscord } from '../../support/discord.ts';
import { testDatabase } from '../../support/service.ts';

const service = startDiscord(await testDatabase());
const values = (choices) => choices.map(({ value }) => value);

async function wizardsTable(rulebook = '5e', sheet = { level: 7, spells: ['Fireball', 'Fire Bolt', 'Alarm'] }) {
  const table = await discordTable(service, 'custom', { rulebook });
  await table.addCaster('Mira', 'Ana', sheet);
  await table.game.gm.send({ type: 'add-foe', name: 'Ghoul', count: 2 });
  const did = async () => (await table.lastEntry()).events.find(({ type }) => type === 'did');
  return { ...table, did, sheet: async () => (await table.game.gm.state()).casters[0].sheet };
}

describe('a rulebook in Discord', () => {
  it('takes an action’s inputs however they are written', async () => {
    const { Ana, gm, did, sheet } = await wizardsTable();
    await Ana.slash('do', { action: 'Cast', spell: 'fireball', with: 'slot: 4', targets: 'ghoul 1, Ghoul 2' });
    expect(await did()).toMatchObject({ with: { spell: 'Fireball', slot: 4 }, targets: ['Ghoul 1', 'Ghoul 2'] });
    expect((await sheet()).slots4).toBe(0);
    await Ana.slash('do', { action: 'cast', with: 'Fire Bolt, Advantage; ac=12' });
    expect((await did()).with).toMatchObject({ spell: 'Fire Bolt', edge: 'advantage', ac: 12 });
    await Ana.slash('do', { action: 'cast', spell: 'Alarm', with: 'ritual' });
    expect(await did()).toMatchObject({ with: { ritual: true }, cost: [] });
    await gm.slash('do', { action: 'rest', caster: 'Mira', with: 'long' });
    expect((await sheet()).slots4).toBe(1);
  });

  it('says what it cannot read, in private, and records nothing', async () => {
    const { Ana, entries } = await wizardsTable();
    const before = (await entries()).length;
    for (const [options, why] of [
      [{ action: 'cats' }, '“cast”'],
      [{ action: 'cast', spell: 'Fireball', with: 'slto: 4' }, 'It takes spell, ritual, free, slot'],
      [{ action: 'cast', spell: 'Fireball', with: 'slot 3, slot 4' }, 'slot is given twice'],
      [{ action: 'cast', spell: 'Fireball', with: 'slot: 2' }, 'Fireball needs a slot of level 3 or higher.'],
    ]) {
      expect(await Ana.slash('do', options)).toMatchObject({ private: true, text: expect.stringContaining(why) });
    }
    expect(await entries()).toHaveLength(before);
  });

  it('completes actions, spells, inputs and the library', async () => {
    const { Ana } = await wizardsTable();
    const inputs = async (action, typed) => values(await Ana.complete('do', { action, with: typed }));
    expect((await Ana.complete('do', { action: 'long rest' }))[0]).toEqual({
      name: 'rest: Take a short or a long rest',
      value: 'rest',
    });
    expect((await Ana.complete('do', { action: 'cast', spell: 'fireb' })).map(({ name }) => name)).toContain(
      'Fireball',
    );
    expect(await inputs('rest', '')).toEqual(['length: short', 'length: long']);
    expect(await inputs('cast', '')).toEqual(['ritual: yes', 'free: yes', 'slot:', 'metamagic:', 'edge:', 'ac:']);
    expect(await inputs('cast', 'slot 4, disad')).toEqual(['slot 4, edge: disadvantage', 'slot 4, disad']);
    expect(await inputs('nothing', '')).toEqual([]);
    expect(values(await Ana.complete('add-spells', { spells: 'Shield, magic mis' }))[0]).toBe('Shield, Magic Missile');
  });

  it('gives odds, changes numbers, shows the sheet, and amends an input', async () => {
    const { Ana, gm, sheet, lastEntry } = await wizardsTable();
    expect((await Ana.slash('odds do', { action: 'cast', spell: 'Fireball' })).text).toContain('It costs 1 slots3.');
    await Ana.slash('do', { action: 'cast', spell: 'Fireball', with: 'slot: 4' });
    const { form } = await gm.slash('amend', { entry: (await lastEntry()).seq });
    await gm.fill(form, { with: '' });
    expect(await sheet()).toMatchObject({ slots3: 2, slots4: 1 });
    await gm.slash('change', { casters: 'Mira', by: 'hit points -4, tempHp: 3' });
    expect(await sheet()).toMatchObject({ hp: 26, tempHp: 3 });
    const { text } = await Ana.slash('sheet');
    expect(text).toContain('Hit points 26/30');
    expect(text).toMatch(/save dc 11/i);
    expect(text).not.toContain('Slots (9)');
  });

  it('adds and drops spells by name, and sends the rest to the pages', async () => {
    const { Ana, gm, sheet } = await wizardsTable();
    await gm.slash('add-spells', { caster: 'Mira', spells: 'shield, Melf’s Acid Arrow' });
    await Ana.slash('drop-spells', { spells: 'Alarm, fire bolt' });
    expect((await sheet()).spells.map(({ level }) => level)).toEqual([3, 1, 2]);
    expect((await Ana.slash('add-spells')).text).toContain('/do/add-spells');
    expect((await gm.slash('set-rulebook')).text).toContain('/do/set-rulebook');
    const plain = await wizardsTable('mana', {});
    expect((await plain.Ana.slash('add-spells', { spells: 'Spark' })).text).toContain('/do/add-spells');
  });
});
