import { describe, expect, it } from 'vitest';
import { ANA, answer, BO, bind, downtime, encounter, eventOf, FIREBALL, FIREBOLT } from './scenes.ts';

const research = (spell) => ({ type: 'research', caster: 'Mira', spell });
const WARD = { name: 'Ward', school: 'Warding', might: 1, range: 2, area: 4, duration: 3 };
const names = (game) => game.sheet('Mira').spells.map(({ name }) => name);

describe('research', () => {
  it('gives a caster a new spell in downtime, with no roll and no approval', () => {
    const game = downtime();
    game.send(research(WARD), { seat: ANA });
    expect(game.sheet('Mira').spells.at(-1)).toEqual({ id: expect.stringMatching(/^s_/), ...WARD });
    expect(game.prompts()).toEqual([]);
  });

  it('counts 10 m a point of range and radius, and sums all four attributes into Complexity', () => {
    expect(downtime().send(research(WARD)).text).toBe(
      'Mira researches Ward: Warding, Might 1, range 20 m, radius 40 m, until dismissed, Complexity 10.',
    );
  });

  it.each([FIREBOLT, FIREBALL])('finds Complexity 5 for the sample spell $name', (spell) => {
    expect(downtime({ mira: { spells: [] } }).send(research(spell)).text).toContain('Complexity 5.');
  });

  it('takes Might 0 as 0, and range 0 as self or touch', () => {
    const { text } = downtime().send(research({ ...WARD, might: 0, range: 0, area: 0, duration: 1 }));
    expect(text).toContain('Might 0, self or touch, one target, while concentrating, Complexity 1.');
  });

  it.each(['adventure', 'encounter'])("waits for the GM's yes in an %s", (kind) => {
    const game = downtime();
    game.send({ type: 'start-scene', kind });
    game.send(research(WARD), { seat: ANA });
    expect(names(game)).not.toContain('Ward');

    game.send(answer(game, 'yes'));
    expect(names(game)).toContain('Ward');
  });

  it('lets a caster research spell after spell at no cost', () => {
    const game = downtime();
    for (let n = 0; n < 30; n++) game.send(research({ ...WARD, name: `Ward ${n}` }), { seat: ANA });
    expect(game.sheet('Mira')).toMatchObject({ spirit: 12, momentum: 3, spells: { length: 32 } });
  });

  it('keeps the description in the entry and off the sheet', () => {
    const game = downtime();
    const entry = game.send(research({ ...WARD, description: 'A ring of salt.' }));
    expect(eventOf(entry, 'researched').spell.description).toBe('A ring of salt.');
    expect(game.sheet('Mira').spells.at(-1)).not.toHaveProperty('description');
  });

  it.each([{ might: -1 }, { range: 1.5 }, { duration: 4 }, { might: 0, range: 0, area: 0, duration: 0 }])(
    'refuses the attributes %o',
    (attributes) => {
      expect(downtime().refusal(research({ ...WARD, ...attributes })).kind).toBe('invalid');
    },
  );

  it('refuses a second spell of the same name, however it is typed', () => {
    const { message } = downtime().refusal(research({ ...WARD, name: ' fireBOLT ' }));
    expect(message).toBe('Mira already has a spell named Firebolt.');
  });

  it("refuses research for another player's caster", () => {
    expect(downtime().refusal(research(WARD), { seat: BO }).kind).toBe('forbidden');
  });

  it('finds a spell whatever its case and style of apostrophe, and a School whatever its case', () => {
    const game = encounter();
    game.send(research({ ...FIREBOLT, name: "Tasha's Bolt", school: 'FIRE' }));
    expect(game.send(bind('tasha’s bolt'), { dice: [5, 5] }).text).toContain("binds Tasha's Bolt");
    expect(game.sheet('Mira').spells.at(-1).school).toBe('Fire');
  });
});
