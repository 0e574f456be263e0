import { describe, expect, test } from 'vitest';
import { audit } from '../../../../src/audit/audit.ts';
import { decide, earlierNeeded } from '../../../../src/core/game/decide.ts';
import { lift } from '../../../../src/core/game/lift.ts';
import { asStored } from '../../../../src/core/proof/bytes.ts';
import { attempt, Refusal } from '../../../../src/core/rules/refusal.ts';
import { randomGames, release1 } from '../../../golden/edition-1.ts';
import { EVERYTHING, operatorAfter, operatorOf } from '../../../support/forge.ts';
import { randomGame } from '../../../support/random-game.ts';
import { startGame, tableAfter } from '../../../support/table.ts';
import { checkRewinds } from '../rewind-oracle.ts';

const entriesOf = ({ records }) => records.map(({ entry }) => entry);
const seeds = (count) => Array.from({ length: count }, (_, seed) => seed);
/** Set it above 1 for a longer search. */
const SCALE = Number(process.env.LEDGER_TEST_SCALE ?? 1);

/** The next move of random play, with many more voids, some of them far back. */
function withVoids({ random, next }, state) {
  const entry = Math.max(1, state.seq - random.int(0, random.pick([3, 10, 40])));
  return random.chance(0.1) ? { seat: 1, body: { type: 'void', entry, cascade: random.chance(0.7) } } : next(state);
}

describe.each(['spirit', 'totem', 'defiant'])('%s', (ruleset) => {
  test('a game that crosses at a random entry is, after each void, as if played without the voided entries', () => {
    const voids = seeds(12 * SCALE).flatMap((seed) => {
      const play = randomGame(ruleset, seed, { v: 1, disputes: true, deadlines: true, pauses: true });
      const game = startGame(ruleset, { houseRules: play.houseRules, v: 1 });
      const crossing = play.random.int(10, 90);
      while (game.entries.length < 120) {
        game.v = game.entries.length < crossing ? 1 : 2;
        const { seat, body } = withVoids(play, game.state);
        attempt(() => game.send(body, { seat, dice: (sides) => play.random.int(1, sides) }));
      }
      return checkRewinds(game.entries, (seq) => game.states[seq + 1], `seed ${seed}:`);
    });

    for (const [v, ofTarget] of [
      [1, 1],
      [2, 1],
      [2, 2],
    ]) {
      const some = voids.filter((one) => one.v === v && one.target.v === ofTarget);
      expect(some.filter(({ dependents }) => dependents.length > 0)).not.toEqual([]);
      expect(some.filter(({ overlaps }) => overlaps)).not.toEqual([]);
    }
  });

  test('such a game verifies, and release 1.0.0 neither passes nor accuses it', async () => {
    const play = randomGame(ruleset, 1, { ...EVERYTHING, v: 1 });
    const game = operatorOf(ruleset, { houseRules: play.houseRules, v: 1 });
    const playUntil = (size, v) => {
      while (game.records.length < size) {
        const { seat, body } = withVoids(play, game.state);
        attempt(() => game.send(body, { seat, v }));
      }
    };

    playUntil(50, 1);
    expect(await release1.audit(game.export())).toMatchObject({ verdict: 'verified' });
    playUntil(100, 2);

    const [file, links] = [game.export(), [20, 49, 50, 99].map(game.link)];
    expect(await audit(file, { links })).toMatchObject({ verdict: 'verified', pins: 4 });
    expect(await release1.audit(file, { links })).toMatchObject({ verdict: 'unverifiable', reason: 'newer' });
  });

  test('edition 1 decides every command as release 1.0.0 does, and refuses what that refuses', () => {
    let refused = 0;
    for (const seed of seeds(8 * SCALE)) {
      const play = randomGame(ruleset, seed, { v: 1, disputes: true, deadlines: true });
      const game = startGame(ruleset, { houseRules: play.houseRules, v: 1 });
      const theirs = [release1.BEFORE_CREATION];
      while (game.entries.length < 200) {
        for (const entry of game.entries.slice(theirs.length - 1))
          theirs.push(release1.applyEntry(theirs.at(-1), entry));
        const { seat: caller, body } = withVoids(play, game.state);
        let prepared: { command: never; seat: number; via?: number };
        try {
          prepared = release1.prepare(theirs.at(-1), caller, body);
        } catch (error) {
          if (error instanceof release1.Refusal) continue;
          throw error;
        }
        const { command, seat, via } = prepared;
        const faces = [];
        const outcome = (library, states) => {
          const need = library.earlierNeeded(states.at(-1), command);
          const earlier = need && { entries: game.entries.slice(need.from, need.to + 1), before: states[need.from] };
          let drawn = 0;
          const dice = (sides) => (faces[drawn++] ??= play.random.int(1, sides));
          const events = library.decide(states.at(-1), command, { v: 1, seat, via, now: game.state.at, dice, earlier });
          return events instanceof library.Refusal ? events.code : asStored(events);
        };

        const expected = outcome(release1, theirs);
        expect(
          outcome({ decide, earlierNeeded, Refusal }, game.states),
          `seed ${seed}: ${JSON.stringify(command)}`,
        ).toEqual(expected);

        if (Array.isArray(expected)) game.decide(prepared, { dice: faces });
        else refused++;
      }
    }
    expect(refused).toBeGreaterThan(50);
  });

  describe('the frozen games', () => {
    const games = randomGames(ruleset);

    test('are lifted with nothing changed that they had, and once is enough', () => {
      for (const { exported, state } of games) {
        const plain = tableAfter(entriesOf(exported)).state;
        const copy = structuredClone(plain);
        const lifted = lift(plain);
        expect(lifted).toMatchObject({ ...state, v: 2 });
        expect([lifted.prompts, lift(lifted), plain]).toEqual([state.prompts, lifted, copy]);
      }
    });

    test('take an answer to each open prompt: its default, and a yes whatever has changed', () => {
      const kinds = new Set();
      for (const { seed, exported } of games) {
        const game = tableAfter(entriesOf(exported));
        for (const { id, kind, options } of game.state.prompts) {
          for (const choice of options.filter((option, index) => index === 0 || option === 'yes')) {
            const after = game.fork();
            after.send({ type: 'answer', prompt: id, choice }, { dice: () => 2 });
            expect(
              after.state.prompts.map((open) => open.id),
              `seed ${seed}`,
            ).not.toContain(id);
            kinds.add(kind);
          }
        }
      }
      expect(kinds).toContain('approve');
    });

    test('play on, with voids that reach into edition 1', () => {
      const voids = games.flatMap(({ seed, exported }) => {
        const game = tableAfter(entriesOf(exported));
        const play = randomGame(ruleset, seed, { disputes: true, deadlines: true });
        while (game.entries.length < exported.records.length + 15 * SCALE) {
          const { seat, body } = withVoids(play, game.state);
          attempt(() => game.send(body, { seat, dice: (sides) => play.random.int(1, sides) }));
        }
        return seed % 4 === 0 || SCALE > 1
          ? checkRewinds(game.entries, (seq) => game.states[seq + 1], `seed ${seed}:`)
          : [];
      });
      expect(voids.filter(({ v, target }) => v > target.v).length).toBeGreaterThan(3);
    });

    test('reveal their secret rolls, play on with real dice, and verify', async () => {
      for (const frozen of games.slice(0, 6)) {
        const game = operatorAfter(frozen);
        const size = game.records.length;
        const play = randomGame(ruleset, frozen.seed, EVERYTHING);
        for (const [entry, { dice, total }] of game.sealed) {
          if (game.state.revealed[entry] || game.state.redacted[entry]) continue;
          expect(game.send({ type: 'reveal', entry }).events).toMatchObject([{ dice, total }]);
        }
        while (game.records.length < size + 20) {
          const { seat, body } = withVoids(play, game.state);
          attempt(() => game.send(body, { seat }));
        }
        expect(await audit(game.export()), `seed ${frozen.seed}`).toMatchObject({
          verdict: 'verified',
          editions: [
            { v: 1, seq: 0 },
            { v: 2, seq: size },
          ],
        });
      }
    });
  });
});
