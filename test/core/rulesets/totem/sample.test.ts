import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { attempt, Refusal } from '../../../../src/core/rules/refusal.ts';
import { sample } from '../../../../src/core/rulesets/totem/sample.ts';
import { startGame } from '../../../support/table.ts';

function play(face: number) {
  const game = startGame('totem', { players: [...sample.players] });
  const refused: string[] = [];
  const dice = () => face;
  for (const { by, command } of sample.steps) {
    const seat = by ? sample.players.indexOf(by) + 2 : 1;
    const result = attempt(() => game.send(command, { seat, dice }));
    if (result instanceof Refusal) refused.push(result.code);
    for (let [open] = game.prompts(); open; [open] = game.prompts()) {
      const fields = sample.answers[open.kind] ?? { choice: open.kind === 'harm' ? 'apply' : 'yes' };
      game.send({ type: 'answer', prompt: open.id, ...fields }, { seat: open.seat, dice });
    }
  }
  return { game, refused };
}

describe('the sample game', () => {
  it.each([2, 3, 4, 5, 6])('plays every step when the dice all show %i', (face) => {
    expect(play(face).refused).toEqual([]);
  });

  it('loses only its last cast when the spirits shun everyone', () => {
    expect(play(1).refused).toEqual(['shunned']);
  });
});

describe('the examples in the manual', () => {
  it('are accepted, in order', () => {
    const page = readFileSync(new URL('../../../../docs/rules/totem.md', import.meta.url), 'utf8');
    const examples = [...page.matchAll(/`(\{"type".*\})`/g)].map(([, json]) => JSON.parse(json));
    const game = startGame('totem', { players: [] });
    game.send({ type: 'add-caster', name: 'Wren', sheet: { spellDice: 2, facts: ['Never stays put'] } });
    game.send({ type: 'add-caster', name: 'Odile', sheet: {} });
    for (const example of examples) {
      game.send(example, { dice: () => 2 });
      for (const { id, kind } of game.prompts()) {
        game.send({ type: 'answer', prompt: id, choice: kind === 'vote' ? 'yes' : 'skip' });
      }
    }
    expect(examples).toHaveLength(8);
    expect(game.sheet('Odile').totems).toMatchObject([{ name: 'Ferryman', held: false }]);
  });
});
