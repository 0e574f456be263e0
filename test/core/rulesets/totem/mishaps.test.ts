import { describe, expect, it } from 'vitest';
import { totem } from '../../../../src/core/rulesets/totem/index.ts';
import { ANA, adjust, answer, eventOf, GM, soul, spell, table } from './setup.ts';

/** A pair of 2s, so [Sum] is 4 and there is one mishap, then these dice. */
const mishap = (...dice: number[]) => ({ dice: [2, 2, ...dice] });

describe('mishap 1', () => {
  it('stops spells and souls until a full day of rest', () => {
    const game = table();
    game.send(spell(2), mishap(1));
    expect(game.refusal(spell(1)).message).toBe('No spirit will answer Mira until a full day of rest.');
    game.send({ type: 'rest', length: 'night' });
    expect(game.refusal(soul()).code).toBe('shunned');
    game.send({ type: 'rest', length: 'day' });
    expect(game.send(soul(), { dice: [2] }).text).toContain('it works');
  });
});

describe('mishap 2', () => {
  it.each([
    ['Bolt', 'Bite', 'the cast turns on Mira', 0],
    ['Mend', 'Pelt', 'the cast goes to an enemy', 1],
    ['Fog', 'Howl', 'the cast fizzles', 0],
  ])('on %s, or the Feature %s: %s', (name, feature, told, prompts) => {
    const [first, second] = [table(), table()];
    expect(first.send(spell(2, name), mishap(2)).text).toContain(`Mishap 2: ${told}.`);
    expect(second.send(soul(feature), { dice: [6, 2] }).text).toContain(`Mishap 2: ${told}.`);
    expect([first.prompts().length, second.prompts().length]).toEqual([prompts, prompts]);
  });

  it('leaves the choice of enemy to the GM, once however often it is rolled', () => {
    const game = table();
    const { text } = game.send(spell(4, 'Mend'), { dice: [1, 1, 2, 2, 2, 2] });
    expect(text).toContain('Mishap 2: nothing more, as it applies once.');
    expect(game.prompts()).toMatchObject([{ kind: 'describe', seat: GM, options: ['skip', 'describe'] }]);
    const reply = answer(game.prompts()[0], 'describe', { text: 'The ogre' });
    expect(game.refusal(reply, { seat: ANA }).kind).toBe('forbidden');
    expect(game.send(reply).text).toContain("Mira's cast goes to this enemy: “The ogre”");
  });
});

describe('mishap 3', () => {
  it('gives a Condition of the GM’s choosing for 1d6 rounds', () => {
    const game = table();
    game.send({ type: 'start-scene', kind: 'encounter' });
    game.send(spell(2), mishap(3, 2));
    game.send(answer(game.prompts()[0], 'describe', { text: 'Deafened' }));
    expect(game.sheet('Mira').conditions).toMatchObject([{ text: 'Deafened', rounds: 2 }]);
    game.send({ type: 'next-round' });
    expect(totem.sheet.effects(game.sheet('Mira'))).toContain('Condition: Deafened (1 round left)');
    expect(game.send({ type: 'next-round' }).text).toContain("Mira's Condition (Deafened) ends.");
    expect(game.sheet('Mira').conditions).toEqual([]);
  });

  it('stays if the GM skips it, and can be described after it has ended', () => {
    const game = table();
    game.send(spell(2), mishap(6, 3, 1, 3, 5));
    const [brief, long] = game.prompts();
    game.send(answer(long, 'skip'));
    game.send({ type: 'next-round' });
    expect(game.send(answer(brief, 'describe', { text: 'Dazed' })).text).toContain('Dazed');
    expect(game.sheet('Mira').conditions).toEqual([{ id: expect.any(String), rounds: 4 }]);
  });

  it.each([
    [{ type: 'start-scene', kind: 'encounter' }, [5]],
    [{ type: 'start-scene', kind: 'adventure' }, []],
    [{ type: 'rest', length: 'night' }, []],
  ])('after %o, 6 rounds become %o', (command, left) => {
    const game = table();
    game.send(spell(2), mishap(3, 6));
    game.send(command);
    expect(game.sheet('Mira').conditions).toMatchObject(left.map((rounds) => ({ rounds })));
  });
});

describe('mishap 4', () => {
  it('deals [Sum] for a spell and Power for a soul, ignoring Armor', () => {
    const game = table({ sheet: { armor: 2 }, houseRules: { armorStopsSacrifice: true } });
    game.send(spell(2), mishap(4));
    expect(game.sheet('Mira').hp).toBe(20 - 4);
    game.send(soul(), { dice: [6, 4] });
    expect(game.sheet('Mira').hp).toBe(16 - 1 - 3);
  });

  it('stops at 0 HP, and flags it', () => {
    const game = table({ sheet: { hp: 3 } });
    const cast = game.send(spell(2), mishap(4));
    expect(game.sheet('Mira').hp).toBe(0);
    expect(eventOf(cast, 'flagged').flag).toBe('no-hp');
    expect(cast.text).toContain('is at 0 HP');
  });
});

describe('mishap 5', () => {
  it('gives a Mutation that the GM describes, and that no rest or scene removes', () => {
    const game = table();
    game.send(spell(2), mishap(5));
    game.send(answer(game.prompts()[0], 'describe', { text: 'Antlers' }));
    game.send({ type: 'rest', length: 'day' });
    game.send({ type: 'start-scene', kind: 'adventure' });
    expect(game.sheet('Mira').mutations).toMatchObject([{ text: 'Antlers' }]);
  });

  it('rolls on the house rule mutations in place of asking', () => {
    const game = table({ houseRules: { mutations: ['Gills', 'Antlers', 'A tail'] } });
    const cast = game.send(spell(2), mishap(5, 3));
    expect(cast.dice.at(-1)).toEqual([3, 3]);
    expect(cast.text).toContain('Mishap 5: a permanent Mutation (A tail).');
    expect(game.sheet('Mira').mutations).toMatchObject([{ text: 'A tail' }]);
    expect(game.prompts()).toEqual([]);
  });

  it('keeps a long description whole in its entry, and its start on the sheet', () => {
    const game = table();
    game.send(spell(2), mishap(5));
    const text = `Scales\n${'🐟'.repeat(500)}`;
    expect(eventOf(game.send(answer(game.prompts()[0], 'describe', { text })), 'described').text).toBe(text);
    expect(game.sheet('Mira').mutations).toMatchObject([{ text: `Scales ${'🐟'.repeat(112)}…` }]);
  });
});

describe('mishap 6', () => {
  it('rolls twice more, and again on a further 6, applying 3, 4 and 5 each time', () => {
    const game = table();
    game.send(spell(2), mishap(6, 6, 4, 4, 6, 6, 5, 5, 6, 3, 1, 3, 2));
    expect(game.sheet('Mira')).toMatchObject({
      hp: 12,
      mutations: [{}, {}],
      conditions: [{ rounds: 1 }, { rounds: 2 }],
    });
  });

  it('finishes one mishap before the next, with each length and Mutation straight after its entry', () => {
    const game = table({ houseRules: { mutations: ['Gills', 'Antlers'] } });
    const cast = game.send(spell(4), { dice: [1, 1, 2, 2, 6, 3, 6, 5, 2, 4] });
    const event = eventOf(cast, 'mishaps-rolled');
    expect(event.mishaps).toEqual([
      { rolls: [{ face: 6 }, { face: 3, rounds: 6 }, { face: 5, mutation: 2 }] },
      { rolls: [{ face: 4 }] },
    ]);
    expect(totem.events['mishaps-rolled']?.roll?.(event)?.dice).toEqual(cast.dice.slice(4));
  });

  it('stops at 100 rolls on the table, and says so', () => {
    const cast = table().send(spell(1), { dice: () => 6 });
    expect(cast.dice).toHaveLength(1 + 100);
    expect(eventOf(cast, 'mishaps-rolled').mishaps).toMatchObject([{ stopped: true }]);
    expect(cast.text).toContain('This mishap stops at 100 rolls on the table.');
  });
});

describe('the limits of a sheet and an entry', () => {
  it.each([
    ['without', null],
    ['with', Array.from({ length: 100 }, (_, row) => `${row}${'🔥'.repeat(78)}`)],
  ])('the worst cast %s a table of Mutations fits both', (_, mutations) => {
    const game = table({ sheet: { spellDice: 20 }, houseRules: { mutations } });
    const name = '🔥'.repeat(80);
    game.send({
      type: 'give-totem',
      caster: 'Mira',
      totem: { name, kind: 'spell', nature: 'beneficial', tradition: 'Storm', effect: '🔥'.repeat(2000) },
    });
    const entries = Array.from({ length: 500 }, (_, n) =>
      n % 2 ? [6, 3, 6] : [6, 5, ...(mutations ? [1 + ((n / 2) % 100)] : [])],
    );
    const { events } = game.send(spell(20, name), { dice: [...Array(20).fill(1), ...entries.flat()] });
    expect(Buffer.byteLength(JSON.stringify(events))).toBeLessThan(200_000);
    expect(game.sheet('Mira').conditions).toHaveLength(100);
    expect(game.sheet('Mira').mutations).toHaveLength(100);
  });

  it('lets no more mishaps wait for targets than one entry can settle', () => {
    const game = table();
    const unaimed = (caster: string) => ({ type: 'cast', caster, totem: 'Bolt', dice: 20 });
    for (let n = 0; n < 20; n++) {
      game.send({ type: 'add-caster', name: `Imp ${n}`, sheet: { spellDice: 20, traditions: ['Storm'] } });
      game.send(unaimed(`Imp ${n}`), { dice: () => 1 });
    }
    expect(game.refusal({ ...unaimed('Mira'), dice: 1 }).message).toBe(
      '200 mishaps are waiting on targets prompts. Answer some, or name targets now.',
    );
    game.send(spell(1), { dice: [1] });
    const { entry } = game.send({ type: 'next-round', settle: true }, { dice: () => 3 });
    expect(JSON.stringify(entry).length).toBeLessThan(150_000);
  });

  it('refuses a cast, before any die, when the sheet is nearly full of Mutations', () => {
    const game = table();
    game.send(adjust({ mutations: Array(81).fill({ text: 'Wart' }) }));
    expect(game.refusal(spell(1))).toMatchObject({
      code: 'limit-reached',
      message: 'Mira has 81 mutations, too many to risk more. A GM can drop some with adjust.',
    });
  });
});
