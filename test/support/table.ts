import { expect } from 'vitest';
import { decide, earlierNeeded } from '../../src/core/game/decide.ts';
import { applyEntry } from '../../src/core/game/evolve.ts';
import { rulesOf } from '../../src/core/game/rules.ts';
import { BEFORE_CREATION, nextRoll } from '../../src/core/game/state.ts';
import { asStored, sameJson } from '../../src/core/proof/bytes.ts';
import { cup } from '../../src/core/proof/dice.ts';
import { VERSION } from '../../src/core/proof/entry.ts';
import { attempt, Refusal } from '../../src/core/rules/refusal.ts';
import { prepareCreation } from '../../src/input/creation.ts';
import { prepare } from '../../src/input/prepare.ts';
import { render } from '../../src/narrate/markup.ts';
import { oddsOf } from '../../src/narrate/odds.ts';
import { explanationOf, reportsOf, storyOf } from '../../src/narrate/story.ts';
import { viewPrompts } from '../../src/narrate/views.ts';
import { usualBook } from './books.ts';

/** A game played on the pure core alone, with scripted dice. */

export const START = '2026-01-01T12:00:00.000Z';

function scripted(dice) {
  return cup((index, sides) => {
    const face = typeof dice === 'function' ? dice(sides) : dice[index];
    if (!(face >= 1 && face <= sides)) throw new Error(`Die ${index + 1}, a d${sides}, was given ${face}`);
    return face;
  });
}

/** What must hold of every entry, whatever the test is about. */
function checkEntry(entry, before, after) {
  const rules = rulesOf(after);
  for (const { type, ...fields } of entry.events) rules.events.get(type).schema.parse(fields);
  for (const caster of after.casters) {
    if (entry.v === VERSION && !before.casters.includes(caster)) rules.ruleset.sheet.schema.parse(caster.sheet);
  }
  const reported = reportsOf(rules, entry).flatMap(({ dice }) => dice);
  const drawn = entry.roll?.dice ?? [];
  if (!sameJson(reported, drawn)) expect(reported.toSorted(), 'the dice reported').toEqual(drawn.toSorted());
}

function tableAt(states, entries, v = VERSION) {
  const game = {
    states,
    entries,
    /** The edition of the entries to come. */
    v,
    get state() {
      return states.at(-1);
    },

    /** Decides a command that is prepared already. */
    decide({ command, seat, via }, { dice = [], now = game.state.at || START, v = game.v } = {}) {
      const before = game.state;
      const { roll, drawn } = scripted(dice);
      const need = earlierNeeded(before, command);
      const earlier = need && { entries: entries.slice(need.from, need.to + 1), before: states[need.from] };
      const events = decide(before, command, { v, seat, via, now, dice: roll, earlier });
      if (events instanceof Refusal) {
        expect(drawn, 'dice drawn before a refusal').toEqual([]);
        throw events;
      }
      if (Array.isArray(dice) && drawn.length !== dice.length) {
        throw new Error(`${dice.length} dice were given and ${drawn.length} drawn`);
      }
      const rolled = drawn.length > 0 ? { n: nextRoll(before, seat, false), proof: '', dice: drawn } : undefined;
      const entry = asStored({ v, seq: before.seq + 1, at: now, seat, via, command, roll: rolled, events });
      const after = applyEntry(before, entry);
      checkEntry(entry, before, after);
      entries.push(entry);
      states.push(after);
      const rules = rulesOf(after);
      return {
        entry,
        seq: entry.seq,
        events: entry.events,
        dice: drawn,
        text: render(storyOf(rules, entry), after),
        steps: explanationOf(rules, entry).map((step) => render(step, after)),
        reports: reportsOf(rules, entry),
      };
    },

    send: (body, options = {}) => game.decide(prepare(game.state, options.seat ?? 1, body), options),

    refusal(body, options = {}) {
      const result = attempt(() => game.fork().send(body, { dice: () => 1, ...options }));
      if (!(result instanceof Refusal)) throw new Error(`Accepted: ${result.text}`);
      return result;
    },

    caster: (name) => game.state.casters.find((caster) => caster.name === name),
    sheet: (name) => game.caster(name).sheet,
    prompts: () => viewPrompts(game.state),
    odds: (body, { seat = 1 } = {}) => oddsOf(game.state, seat, body),
    fork: () => tableAt([...states], [...entries], game.v),
  };
  return game;
}

/** The GM is seat 1, and the players follow from seat 2. */
export function startGame(
  ruleset,
  { houseRules = {}, players = ['Ana', 'Bo'], v, rulebook = usualBook(ruleset) } = {},
) {
  const game = tableAt([BEFORE_CREATION], [], v);
  game.decide({ command: prepareCreation({ name: 'A test', ruleset, rulebook, houseRules }), seat: 1 });
  for (const name of players) game.send({ type: 'add-seat', name });
  return game;
}

/** A game that goes on from these entries. */
export function tableAfter(entries) {
  const states = [BEFORE_CREATION];
  for (const entry of entries) states.push(applyEntry(states.at(-1), entry));
  return tableAt(states, [...entries]);
}
