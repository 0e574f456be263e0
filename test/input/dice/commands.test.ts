import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { openRoll } from '../../../src/core/game/secret.ts';
import { attempt } from '../../../src/core/rules/refusal.ts';
import { parseDice } from '../../../src/input/dice/read.ts';
import { prepare } from '../../../src/input/prepare.ts';
import { addRoll, emptyTally, MILLIONTHS } from '../../../src/jobs/luck/tally.ts';
import { startGame } from '../../support/table.ts';

describe('the dice of a command', () => {
  const prepared = (body) => prepare(startGame('spirit').state, 1, body);

  it.each([{ type: 'roll' }, { type: 'secret-roll' }, { type: 'call', seat: 2 }])(
    'are stored in their normal spelling, with their comment as the label, in $type',
    (body) => {
      expect(prepared({ ...body, dice: ' D20 + 3  Spot   hidden', label: '' }).command).toEqual({
        ...body,
        dice: '1d20+3',
        label: 'Spot hidden',
      });
    },
  );

  it('leave a label that is given', () => {
    expect(prepared({ type: 'roll', dice: 'd20 Spot', label: 'Listen' }).command.label).toBe('Listen');
  });

  it('lose nothing of a comment that is too long for a label', () => {
    const { command, note } = prepared({ type: 'roll', dice: `d20 #${'🎲'.repeat(90)}` });
    expect([command.label, note]).toEqual([`${'🎲'.repeat(79)}…`, '🎲'.repeat(90)]);
  });

  it('are refused with their offers', () => {
    expect(startGame('spirit').refusal({ type: 'roll', dice: '2d6>=5' }).extra.offers).toEqual(['(2d6)>=5', '2d6s>=5']);
  });

  it('are read by the edition that decides them', () => {
    const decided = (v, dice) =>
      attempt(() => startGame('spirit', { v }).decide({ command: { type: 'roll', dice }, seat: 1 }, { dice: () => 5 }));
    expect(decided(1, '3D6 <= 12').events[0]).toMatchObject({ dice: '3d6<=12', total: 3 });
    expect(decided(2, '(3d6)<=12').events[0]).toMatchObject({ total: 0, tested: [15] });
    expect([decided(1, '(3d6)<=12').code, decided(2, '3d6<=12').code]).toEqual(['invalid-field', 'invalid-field']);
  });

  it('keep their meaning in a call of edition 1 that is answered in edition 2', () => {
    const game = startGame('spirit', { v: 1 });
    game.decide({ command: { type: 'call', seat: 2, dice: '3d6 <= 12', label: 'Old' }, seat: 1 });
    game.v = 2;
    const answer = { type: 'answer', prompt: game.state.prompts[0].id, choice: 'roll' };
    expect(game.send(answer, { seat: 2, dice: [6, 5, 4] }).text).toContain('3d6<=12: 3 successes (6, 5, 4) = 3');
  });

  it('keep their meaning in a seal of either edition', () => {
    const opened = (dice) => openRoll({ type: 'secret-roll', dice }, new Uint8Array(32), new Uint8Array(48));
    expect(opened('3D1 <= 12')).toMatchObject({ total: 3 });
    expect(Object.keys(opened('3D1 <= 12'))).toEqual(['salt', 'command', 'proof', 'dice', 'total']);
    expect(opened('2#(3d1)<=12')).toMatchObject({ total: 2, totals: [1, 1], tested: [3, 3] });
  });

  it('count towards luck as they fell, and a test by its passes', () => {
    const tally = emptyTally();
    const { reports } = startGame('spirit').send({ type: 'roll', dice: '2#1d4ro1min3>=4' }, { dice: [1, 2, 4] });
    addRoll([tally], reports[0], 'plain');
    expect([tally.rolls, tally.faces]).toEqual([1, { 4: [1, 1, 0, 1] }]);
    expect(tally.plain[0].outcomes[1]).toEqual(['1', 1, Math.round(2 * (5 / 16) * (11 / 16) * MILLIONTHS)]);
  });
});

describe('the manual of dice', () => {
  const manual = readFileSync(new URL('../../../docs/dice.md', import.meta.url), 'utf8');
  const table = (heading) =>
    manual
      .slice(manual.indexOf(heading))
      .split('\n\n')[0]
      .split('\n')
      .slice(2)
      .map((row) => [...row.matchAll(/`([^`]+)`/g)].map(([, code]) => code));

  it.each(table('| Game |').flat())('lists %s, which can be rolled', (typed) => {
    expect(() => parseDice(typed)).not.toThrow();
  });

  it.each(table('| Typed |'))('lists the offers for %s', (typed, ...offers) => {
    expect(attempt(() => parseDice(typed)).extra.offers).toEqual(offers);
  });
});
