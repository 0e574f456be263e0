import { expect } from 'vitest';
import { applyEntry } from '../../../src/core/game/evolve.ts';
import { BEFORE_CREATION } from '../../../src/core/game/state.ts';
import { readCheckpoint } from '../../../src/core/proof/checkpoint.ts';
import { usualBook } from '../../support/books.ts';
import { randomGame } from '../../support/random-game.ts';
import { OPERATOR_KEY } from '../../support/service.ts';

const BOTS = 3;
/** One bot makes the first seats and casters, since each would pick the same names. */
const SET_UP = 5;
const EVERYTHING = { secrets: true, notes: true, disputes: true, voids: true };

/**
 * Has several bots play one random game at once, until it has `length` entries. Gives each command with its final
 * `answers`, the `secrets` that were shown, and `reads` whose answers should never change.
 */
export async function playGame({ cluster, witness, random, count }, ruleset, seed, length) {
  const { houseRules, next } = randomGame(ruleset, seed, EVERYTHING);
  const { body: created } = await cluster.request('POST', '/v1/games', {
    token: OPERATOR_KEY,
    headers: { 'Idempotency-Key': `game-${ruleset}-${seed}` },
    body: { name: 'A stormy night', ruleset, rulebook: usualBook(ruleset), houseRules },
  });
  const { id, token } = created;
  const path = `/v1/games/${id}`;
  const game = { id, path, token, commands: [], secrets: [], reads: [] };
  const tokens = { 1: token };
  let state = BEFORE_CREATION;
  let newest = 0;
  witness.watch(id);

  async function take({ entry, secret }) {
    await witness.sawEntry(id, entry);
    if (secret) game.secrets.push({ seq: entry.seq, dice: secret.dice });
    newest = Math.max(newest, entry.seq);
    if (entry.seq === state.seq + 1) state = applyEntry(state, entry);
  }

  async function get(rest) {
    const answer = await cluster.request('GET', path + rest, { token, game: id });
    expect(answer.status, `${rest}: ${answer.text}`).toBe(200);
    return answer.body;
  }

  async function follow() {
    const [from, known] = [state.seq + 1, newest];
    const { records, checkpoint } = await get(`/entries?from=${from}`);
    const { size } = readCheckpoint(checkpoint);
    expect(size, 'a read is behind an earlier answer').toBeGreaterThan(known);
    expect(records.map(({ entry }) => entry.seq)).toEqual(Array.from({ length: size - from }, (_, at) => from + at));
    for (const record of records) await take(record);
  }

  async function look() {
    const [seq, size] = [random.int(0, newest), newest + 1];
    if (random.chance(0.2)) return expect((await get(`/entries/${seq}/replay`)).verdict).toBe('verified');
    const rest = random.pick([`?at=${seq}`, `/proofs/inclusion?seq=${seq}&size=${size}`]);
    game.reads.push({ rest, body: await get(rest) });
  }

  async function command() {
    const { seat, body } = next(state);
    const ref = `https://forum.example/${game.commands.length}`;
    const sent = { ref, answers: [] };
    game.commands.push(sent);
    const options = { game: id, token: tokens[seat], headers: { 'Idempotency-Key': ref }, body: { ...body, ref } };
    const send = async () => {
      const answer = await cluster.request('POST', `${path}/commands`, options);
      sent.answers.push(answer);
      if (answer.body.token) tokens[answer.body.seat] = answer.body.token;
      if (answer.status === 201) await take(answer.body);
    };
    const twice = random.chance(0.08);
    if (twice) count('fault: sent twice at once');
    await Promise.all(twice ? [send(), send()] : [send()]);
  }

  async function bot(entries) {
    while (newest + 1 < entries) {
      await command();
      if (state.seq < newest) await follow();
      if (random.chance(0.1)) await look();
    }
  }

  await follow();
  await bot(SET_UP);
  await Promise.all(Array.from({ length: BOTS }, () => bot(length)));
  return game;
}
