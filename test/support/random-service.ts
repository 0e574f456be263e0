import { vi } from 'vitest';
import { applyEntry } from '../../src/core/game/evolve.ts';
import { BEFORE_CREATION } from '../../src/core/game/state.ts';
import { randomGame } from './random-game.ts';
import { newGame } from './service.ts';
import { START } from './table.ts';

/**
 * A random game of `length` entries, played over HTTP with the options of `randomGame`. Gives what `newGame` does,
 * with `tokens` by seat, the `receipts`, and `states[seq]`, folded here from the entries as they were answered.
 */
export async function playOnService(service, ruleset, seed, length, options = {}) {
  const { houseRules, next } = randomGame(ruleset, seed, options);
  // A game's dice follow from its idempotency key and the time of its creation, so these two seed them.
  vi.setSystemTime(START);
  const key = `${ruleset} ${seed}`;
  const game = await newGame(service, ruleset, { players: [], houseRules, key }).finally(vi.useRealTimers);
  const tokens = { 1: game.gm.token };
  const { body: first } = await service.request('GET', `${game.path}/entries/0`);
  const states = [applyEntry(BEFORE_CREATION, first.entry)];
  const receipts = [];
  while (states.length < length) {
    const { seat, body } = next(states.at(-1));
    const answer = await service.request('POST', `${game.path}/commands`, { token: tokens[seat], body });
    if ([403, 409, 422].includes(answer.status)) continue;
    if (answer.status !== 201) throw new Error(`${answer.status} for ${JSON.stringify(body)}: ${answer.text}`);
    if (answer.body.token) tokens[answer.body.seat] = answer.body.token;
    receipts.push(answer.body);
    states.push(applyEntry(states.at(-1), answer.body.entry));
    if (Object.keys(states.at(-1).sealedHp).length === 0) continue;
    const opening = await service.request('GET', `${game.path}/entries/${states.length}`);
    if (opening.status === 200) states.push(applyEntry(states.at(-1), opening.body.entry));
  }
  return { ...game, tokens, receipts, states };
}
