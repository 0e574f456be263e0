import { expect, test } from 'vitest';
import { audit } from '../../../src/audit/audit.ts';
import { decide } from '../../../src/core/game/decide.ts';
import { applyEntry } from '../../../src/core/game/evolve.ts';
import { BEFORE_CREATION } from '../../../src/core/game/state.ts';
import { asStored } from '../../../src/core/proof/bytes.ts';
import { attempt, Refusal } from '../../../src/core/rules/refusal.ts';
import { RULESETS } from '../../../src/core/rulesets/registry.ts';
import { EVERYTHING, operatorOf } from '../../support/forge.ts';
import { randomGame } from '../../support/random-game.ts';
import { playOnService } from '../../support/random-service.ts';
import { startService, testDatabase } from '../../support/service.ts';

const service = startService(await testDatabase());
const SEEDS = 4;
const OFF_THE_TABLE = ['void', 'dispute', 'rule', 'reveal', 'redact'];

/** Decides an entry's command from `state` with the entry's dice. Undefined if it is refused or asks for others. */
function decideAgain(state, { command, seat, via, at, roll }) {
  const left = [...(roll?.dice ?? [])];
  let fits = true;
  const dice = (sides) => {
    const [recorded, face] = left.shift() ?? [];
    fits &&= recorded === sides;
    return fits ? face : 1;
  };
  // A void renews deadlines, so the clock's answers are let in whenever they came.
  const prompts = state.prompts.map((prompt) => (seat === 0 ? { ...prompt, deadline: at } : prompt));
  const events = decide({ ...state, prompts }, command, { seat, via, now: at, dice });
  return events instanceof Refusal || !fits || left.length > 0 ? undefined : asStored(events);
}

/**
 * The oracle: the state before each entry, and after the last, of a game played from its creation with no void in it.
 * An entry that is left out keeps its number, since ids come from numbers.
 */
function playedWithout(entries, voided) {
  const states = [BEFORE_CREATION];
  for (const entry of entries) {
    const leftOut = voided.has(entry.seq) || OFF_THE_TABLE.includes(entry.command.type);
    const events = leftOut ? [] : decideAgain(states.at(-1), entry);
    if (!events) throw new Error(`Entry ${entry.seq} was kept, but cannot be played: ${JSON.stringify(entry)}`);
    states.push(applyEntry(states.at(-1), { ...entry, events }));
  }
  return states;
}

const undated = (prompt) => ({ ...prompt, deadline: undefined });
const tableOf = ({ casters, prompts, scene, houseRules, seats, rolls }) =>
  asStored({ casters, prompts: prompts.map(undated), scene, houseRules, seats, rolls });
const story = (events, seq) =>
  events
    ?.filter(({ type }) => !['changed', 'flagged', 'round-started'].includes(type))
    .map((event) => (event.prompt?.entry < seq ? { ...event, prompt: undated(event.prompt) } : event));

/** Checks every void of a game against the oracle, and counts what kinds there were. */
function checkVoids(entries, stateAfter, seen) {
  const voided = new Set();
  let lastVoid = 0;
  for (const { seq, command, events } of entries) {
    if (command.type !== 'void') continue;
    const { dependents } = events[0];
    for (const gone of [command.entry, ...dependents]) voided.add(gone);
    const states = playedWithout(entries.slice(0, seq + 1), voided);

    expect(tableOf(stateAfter(seq)), `after the void in ${seq}`).toEqual(tableOf(states.at(-1)));
    for (const later of entries.slice(command.entry + 1, seq)) {
      if (OFF_THE_TABLE.includes(later.command.type) || (voided.has(later.seq) && !dependents.includes(later.seq)))
        continue;
      const again = expect(
        story(decideAgain(states[later.seq], later), later.seq),
        `${later.seq} at the void in ${seq}`,
      );
      (dependents.includes(later.seq) ? again.not : again).toEqual(story(later.events, later.seq));
    }
    seen.voids += 1;
    seen.cascades += Number(dependents.length > 0);
    seen.overlaps += Number(command.entry < lastVoid);
    lastVoid = seq;
  }
}

/** Random play with many more voids, some of them far back, and the clock answering what is overdue. */
function playWithVoids(ruleset, seed) {
  const { random, houseRules, next } = randomGame(ruleset, seed, EVERYTHING);
  const game = operatorOf(ruleset, { seed, houseRules });
  while (game.records.length < 140) {
    const due = game.state.prompts.find(({ deadline }) => deadline);
    const entry = Math.max(1, game.state.seq - random.int(0, random.pick([3, 10, 40])));
    let { seat, body } = next(game.state);
    let now: string | undefined;
    if (random.chance(0.1)) [seat, body] = [1, { type: 'void', entry, cascade: random.chance(0.6) }];
    else if (due && random.chance(0.12)) {
      [seat, body] = [0, { type: 'answer', prompt: due.id, choice: due.options[0] }];
      now = [due.deadline, game.state.at].sort()[1];
    }
    attempt(() => game.send(body, { seat, now }));
  }
  return game;
}

test.each(RULESETS)(
  'after any void, a $id game is as if played without the voided entries, and verifies',
  async ({ id }) => {
    const seen = { voids: 0, cascades: 0, overlaps: 0 };
    for (let seed = 0; seed < SEEDS; seed++) {
      const game = playWithVoids(id, seed);

      checkVoids(
        game.records.map(({ entry }) => entry),
        (seq) => game.states[seq + 1],
        seen,
      );
      expect(await audit(game.export()), `seed ${seed}`).toMatchObject({ verdict: 'verified' });
    }
    expect(Math.min(...Object.values(seen)), JSON.stringify(seen)).toBeGreaterThan(3);
  },
);

test.each(RULESETS)(
  'the same holds of a $id game on the service, which starts its voids from snapshots',
  async ({ id }) => {
    const seen = { voids: 0, cascades: 0, overlaps: 0 };
    const game = await playOnService(service, id, 2, 130, EVERYTHING);
    const file = await game.export();

    checkVoids(
      file.records.map(({ entry }) => entry),
      (seq) => game.states[seq],
      seen,
    );
    expect(seen.voids).toBeGreaterThan(0);
    expect(await audit(file)).toMatchObject({ verdict: 'verified' });
  },
);
