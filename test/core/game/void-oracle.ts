import { expect } from 'vitest';
import { decide } from '../../../src/core/game/decide.ts';
import { applyEntry } from '../../../src/core/game/evolve.ts';
import { BEFORE_CREATION } from '../../../src/core/game/state.ts';
import { asStored } from '../../../src/core/proof/bytes.ts';
import { Refusal } from '../../../src/core/rules/refusal.ts';

/** What a void must leave: the game played from its creation with no void in it. It shares no code with the rewind. */

const OFF_THE_TABLE = [
  ...['void', 'dispute', 'rule', 'reveal', 'redact'],
  ...['set-game', 'close-game', 'reopen-game', 'extend'],
];

const movesTime = ({ command }) => ['next-round', 'start-scene'].includes(command.type);

/** A command's events with these dice, and how many it drew. Undefined if it is refused or asks for other dice. */
function withDice(state, { v, command, seat, via, at }, given) {
  let [drawn, fits] = [0, true];
  const dice = (sides) => {
    const [recorded, face] = given[drawn++] ?? [];
    fits &&= recorded === sides;
    return fits ? face : 1;
  };
  // A void renews deadlines, so the clock's answers are let in whenever they came.
  const prompts = state.prompts.map((prompt) => (seat === 0 ? { ...prompt, deadline: at } : prompt));
  const events = decide({ ...state, prompts }, command, { v, seat, via, now: at, dice });
  return events instanceof Refusal || !fits ? undefined : { events: asStored(events), drawn };
}

function decideAgain(state, entry, voided) {
  if (entry.v >= 2 && entry.command.type === 'change' && voided.has(entry.command.cause)) return undefined;
  const dice = entry.roll?.dice ?? [];
  const again = withDice(state, entry, dice);
  return again?.drawn === dice.length ? again.events : undefined;
}

/** Part of an entry, folded: the entry's own number is still to come. */
const partly = (state, entry, events) => ({ ...applyEntry(state, { ...entry, events }), seq: state.seq });

const idsOf = (seq) => new RegExp(`(?<=")([a-z]+\\.)?([a-z]_${seq}(?:_\\d+)?)(?=")`, 'g');
const idsIn = (value, seq) => [...new Set([...JSON.stringify(value).matchAll(idsOf(seq))].map((match) => match[2]))];

/** The answers that an entry settled, each with the ids that first appear in what followed from it. */
function answersOf({ seq, events }) {
  const starts = events.flatMap(({ type }, index) => (type === 'answered' ? index : []));
  return starts.map((start, index) => {
    const known = idsIn(events.slice(0, start), seq);
    const ids = idsIn(events.slice(start, starts[index + 1]), seq).filter((id) => !known.includes(id));
    return { ...events[start], ids };
  });
}

/** One settled answer as a command of its own, with no standing order to follow it, and under the ids that it had. */
function answerAlone(state, entry, { prompt, kind, choice, ids }, dice, taken) {
  const { seq } = entry;
  if (!state.prompts.some((open) => open.id === prompt && open.kind === kind)) return undefined;
  // Under a far number, what it makes cannot be mistaken for what the entry has made already.
  const far = 9000;
  const apart = { ...state, seq: far - 1, casters: state.casters.map((caster) => ({ ...caster, orders: {} })) };
  const given = withDice(apart, { ...entry, command: { type: 'answer', prompt, choice } }, dice);
  if (!given) return undefined;
  const left = [...ids];
  const names = new Map();
  for (const made of idsIn(given.events, far)) {
    const index = left.findIndex((id) => id[0] === made[0]);
    let [name] = index < 0 ? [] : left.splice(index, 1);
    for (let count = 1; !name; count++) {
      const id = `${made[0]}_${seq}${count > 1 ? `_${count}` : ''}`;
      if (!taken.has(id)) name = id;
    }
    taken.add(name);
    names.set(made, name);
  }
  const text = JSON.stringify(given.events)
    .replace(idsOf(far), (_, list = '', id) => list + names.get(id))
    .replaceAll(`"entry":${far}`, `"entry":${seq}`);
  return { events: JSON.parse(text), drawn: given.drawn };
}

/**
 * Since edition 2: each answer that a round or scene settled is given again, with its own dice and ids, if its prompt is
 * open; then time moves, whatever else is. `original` is the state that the entry was first decided in.
 */
function timeMovedAgain(before, entry, original) {
  const dice = [...(entry.roll?.dice ?? [])];
  const taken = new Set(idsIn(entry.events, entry.seq));
  const all = [];
  let [state, was] = [before, original];
  for (const answer of answersOf(entry)) {
    const first = answerAlone(was, entry, answer, dice, new Set(taken));
    was = partly(was, entry, first.events);
    const { events = [] } = answerAlone(state, entry, answer, dice.splice(0, first.drawn), taken) ?? {};
    state = partly(state, entry, events);
    all.push(...events);
  }
  return [...all, ...withDice({ ...state, prompts: [] }, entry, []).events];
}

/** The state before each entry, and after the last. An entry that is left out keeps its number, and its edition. */
function playedWithout(entries, voided, stateAfter) {
  const states = [BEFORE_CREATION];
  const { v } = entries.at(-1);
  for (const entry of entries) {
    const state = states.at(-1);
    let events = [];
    if (!voided.has(entry.seq) && !OFF_THE_TABLE.includes(entry.command.type)) {
      events =
        v >= 2 && movesTime(entry)
          ? timeMovedAgain(state, entry, stateAfter(entry.seq - 1))
          : decideAgain(state, entry, voided);
    }
    if (!events) throw new Error(`Entry ${entry.seq} was kept, but cannot be played: ${JSON.stringify(entry)}`);
    states.push(applyEntry(state, { ...entry, events }));
  }
  return states;
}

const undated = (prompt) => ({ ...prompt, deadline: undefined });
const tableOf = ({ v, casters, prompts, scene, houseRules, seats, rolls }) =>
  asStored({ v, casters, prompts: prompts.map(undated), scene, houseRules, seats, rolls });
const story = (events, seq) =>
  events
    ?.filter(({ type }) => !['changed', 'flagged', 'round-started'].includes(type))
    .map((event) => (event.prompt?.entry < seq ? { ...event, prompt: undated(event.prompt) } : event));

/** Checks every void of a game against the oracle, and gives each as `{ seq, v, target, dependents, overlaps }`. */
export function checkVoids(entries, stateAfter, label = '') {
  const voided = new Set();
  const voids = [];
  for (const { seq, v, command, events } of entries) {
    if (command.type !== 'void') continue;
    const { dependents } = events[0];
    for (const gone of [command.entry, ...dependents]) voided.add(gone);
    const states = playedWithout(entries.slice(0, seq + 1), voided, stateAfter);

    expect(tableOf(stateAfter(seq)), `${label} after the void in ${seq}`).toEqual(tableOf(states.at(-1)));
    for (const later of entries.slice(command.entry + 1, seq)) {
      const depends = dependents.includes(later.seq);
      const where = `${label} ${later.seq} at the void in ${seq}`;
      if (OFF_THE_TABLE.includes(later.command.type) || (v >= 2 && movesTime(later)))
        expect(depends, where).toBe(false);
      else if (depends || !voided.has(later.seq)) {
        const again = expect(story(decideAgain(states[later.seq], later, voided), later.seq), where);
        (depends ? again.not : again).toEqual(story(later.events, later.seq));
      }
    }
    voids.push({ seq, v, target: entries[command.entry], dependents, overlaps: command.entry < voids.at(-1)?.seq });
  }
  return voids;
}
