import { describe, expect, test } from 'vitest';
import { audit } from '../../src/audit/audit.ts';
import { gamesWithHoles, release1 } from '../golden/edition-1.ts';
import { operatorAfter, operatorOf } from '../support/forge.ts';

const ROLL = { type: 'roll', dice: '2d6' };
const FROZEN = gamesWithHoles();
const SPIRIT = 'spirit: Momentum that never comes back';
const TOTEM = 'totem: a mended Fact that loses its approval';

/** The export, with the last entry passed off as one of edition 1. */
const backdated = (game) => game.export((entries) => Object.assign(entries.at(-1), { v: 1 }));

test('the verdict gives the first entry of each edition', async () => {
  const game = operatorAfter(FROZEN[SPIRIT]);
  expect((await audit(game.export())).editions).toEqual([{ v: 1, seq: 0 }]);

  for (const _ of [1, 2]) game.send(ROLL);

  const { editions, detail } = await audit(game.export());
  expect(editions).toEqual([
    { v: 1, seq: 0 },
    { v: 2, seq: 8 },
  ]);
  expect(detail).toContain('Edition 2 of the rules applies from entry 8.');
});

test.each([
  ['an old game', () => operatorAfter(FROZEN[SPIRIT])],
  ['a new game', () => operatorOf('spirit')],
])('%s cannot go back to the rules of edition 1', async (_, start) => {
  const game = start();
  game.send(ROLL);
  const { seq } = game.send(ROLL);

  expect(await audit(backdated(game))).toMatchObject({ verdict: 'tampered', check: 'edition', seq });
});

describe('an entry of edition 1', () => {
  test('that release 1.0.0 could have written verifies, there and here', async () => {
    const game = operatorAfter(FROZEN[SPIRIT]);
    game.send(ROLL);
    for (const judge of [audit, release1.audit]) expect((await judge(backdated(game))).verdict).toBe('verified');
  });

  const cast = { type: 'cast', caster: 'Mira', targets: ['Hexer'], result: 2 };
  const rules = (houseRules) => ({ type: 'set-house-rules', houseRules });

  test.each([
    [SPIRIT, { type: 'set-game', name: 'Another' }],
    [SPIRIT, { type: 'rename-caster', caster: 'Mira', name: 'Myra' }],
    [SPIRIT, { type: 'close-game' }],
    [SPIRIT, { ...cast, spell: 'Bolt' }],
    [SPIRIT, rules({ actionsPerRound: 2 })],
    [SPIRIT, rules({ actionsPerRound: null })],
    [SPIRIT, rules({ selfService: ['rest', 'cast'] })],
    [SPIRIT, { type: 'adjust', caster: 'Mira', set: { casts: 0 } }],
    [SPIRIT, { type: 'change', casters: ['Mira'], by: { binds: 1 } }],
    [SPIRIT, { type: 'add-caster', name: 'Tam', sheet: { roundsOwed: 0 } }],
    [SPIRIT, rules({ applyHarm: 'never' })],
    [SPIRIT, rules({ selfService: ['harm'] })],
    [SPIRIT, { type: 'add-foe', name: 'Ghoul' }],
    [SPIRIT, { type: 'harm', targets: ['Mira'], amount: 1 }],
    [SPIRIT, { type: 'end-turn', caster: 'Mira' }],
    [SPIRIT, { type: 'foe-spell', name: 'Hex', might: 1, targets: ['Mira'] }],
    [SPIRIT, { type: 'call', casters: ['Mira'], dice: 'd6', label: 'Dodge' }],
    [SPIRIT, { type: 'call', seat: 2, dice: 'd6', label: 'Dodge', against: 3 }],
    [
      SPIRIT,
      {
        type: 'research',
        caster: 'Mira',
        spell: { name: 'Glow', school: 'Fire', might: 1, range: 0, area: 0, duration: 0, harmless: true },
      },
    ],
    [TOTEM, rules({ selfService: ['declare'] })],
    [TOTEM, { type: 'standing-order', caster: 'Odile', kind: 'lend', choice: 'yes' }],
    [TOTEM, { type: 'standing-order', caster: 'Odile', kind: 'lend', choice: null }],
    [TOTEM, { type: 'adjust', caster: 'Odile', set: { imposed: [] } }],
    [TOTEM, { type: 'adjust', caster: 'Odile', set: { conditions: [{ rounds: 1, stopsCasting: true }] } }],
  ])('is a forgery if it holds a newer command, field or word (%#)', async (name, body) => {
    const game = operatorAfter(FROZEN[name]);
    expect(() => game.fork().send(body, { v: 1 })).toThrow(/edition 1 does not have|not a command of this game/);
    const { seq } = game.send(body);

    expect(await audit(backdated(game))).toMatchObject({ verdict: 'tampered', check: 'replay', seq });
    expect(await release1.audit(backdated(game))).toMatchObject({ verdict: 'tampered', seq });
    expect(await release1.audit(game.export())).toMatchObject({ verdict: 'unverifiable', reason: 'newer' });
  });

  test.each([{ actionsPerRound: 1 }, { selfService: ['cast'] }])('cannot create a game with %j', (houseRules) => {
    expect(() => operatorOf('spirit', { houseRules, v: 1 })).toThrow(/edition 1/);
  });
});

test('an entry of edition 2 cannot have the results of edition 1', async () => {
  const game = operatorAfter(FROZEN['spirit: twenty casts in a round']);
  const edit = (entries) => Object.assign(entries.at(-1), { v: 2 });

  expect(await audit(game.export(edit))).toMatchObject({ verdict: 'tampered', seq: game.state.seq });
});

test.each(['spirit', 'totem', 'defiant'])('release 1.0.0 finds a new %s game too new to judge', async (ruleset) => {
  expect(await release1.audit(operatorOf(ruleset).export())).toMatchObject({
    verdict: 'unverifiable',
    reason: 'newer',
  });
});
