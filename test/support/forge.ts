import { createHash } from 'node:crypto';
import { decide, earlierNeeded } from '../../src/core/game/decide.ts';
import { applyEntry } from '../../src/core/game/evolve.ts';
import { seqOfId } from '../../src/core/game/ids.ts';
import { rulesOf } from '../../src/core/game/rules.ts';
import { BEFORE_CREATION, diceLeaf, nextRoll } from '../../src/core/game/state.ts';
import { loadBls } from '../../src/core/proof/bls.ts';
import { asStored, fromHex, toHex } from '../../src/core/proof/bytes.ts';
import { signCheckpoint, verifierKey } from '../../src/core/proof/checkpoint.ts';
import { cup, drawDie, rollMessage } from '../../src/core/proof/dice.ts';
import { commit, EXPORT_FORMAT, gameId, VERSION } from '../../src/core/proof/entry.ts';
import { entryLeaf } from '../../src/core/proof/leaf.ts';
import { entryLink, pinOf } from '../../src/core/proof/link.ts';
import { appendLeaf, rootOf } from '../../src/core/proof/tree.ts';
import { attempt, Refusal } from '../../src/core/rules/refusal.ts';
import { prepareCreation } from '../../src/input/creation.ts';
import { prepare } from '../../src/input/prepare.ts';
import { gameKeys } from '../../src/ledger/keys.ts';
import { usualBook } from './books.ts';
import { randomGame } from './random-game.ts';
import { START } from './table.ts';

/** An operator who holds a game's keys, writes its ledger with no server, and signs whatever they like. */

const bls = await loadBls();
const same = (value) => value;
const bytesOf = (text) => createHash('sha256').update(text).digest();
const rootOver = (records) =>
  rootOf(records.reduce((edge, { entry }, seq) => appendLeaf(edge, seq, entryLeaf(entry)).frontier, []));

function keysFrom(seed) {
  const { dice, log } = gameKeys(bytesOf(`secret ${seed}`));
  const diceKey = bls.publicKey(dice);
  const game = gameId(diceKey, log.publicKey);
  return { dice, log, founding: { game, keys: { dice: toHex(diceKey), log: verifierKey(game, log.publicKey) } } };
}

function operatorAt(keys, records, states, sealed) {
  const id = keys.founding.game;

  /** With the leaf that is in force at entry `seq`. */
  function prove(seat, secret, n, seq = records.length) {
    const leaf = diceLeaf(states.at(-1), toHex(entryLeaf(records[0].entry)), seq);
    return bls.prove(keys.dice, rollMessage(fromHex(leaf), seat, secret, n));
  }

  function earlierFor(before, command) {
    const need = earlierNeeded(before, command);
    if (!need) return undefined;
    const entries = records.slice(need.from, need.to + 1).map(({ entry }) => entry);
    return { entries, before: states[need.from], opened: sealed.get(need.from) };
  }

  function write({ seat, via, ...sent }, lies = {}) {
    const before = states.at(-1);
    const seq = before.seq + 1;
    const { now = new Date(Date.parse(before.at || START) + 60_000).toISOString() } = lies;
    const secret = sent.command.type === 'secret-roll';
    const { v = VERSION, n = nextRoll(before, seat, secret), pretend = same, face = same } = lies;
    let made: Uint8Array | undefined;
    const proof = () => {
      made ??= lies.proof ?? prove(seat, secret, n);
      return made;
    };
    let salts = 0;
    const salt = () => bytesOf(`salt ${seq}${'+'.repeat(salts++)}`);
    const rule = seq > 0 ? rulesOf(before).commands.get(sent.command.type)?.rule : undefined;
    const sealing = rule?.seal?.({ ...sent.command, ...lies.seal }, { note: sent.note, salt, proof });
    const { command, note } = sealing ?? sent;
    const { roll, drawn } = cup((index, sides) => face(drawDie(proof(), index, sides).face));
    const earlier = earlierFor(before, command);
    const events = decide(pretend(before), command, { v, seat, via, now, dice: roll, earlier });
    if (events instanceof Refusal) throw events;

    const entry = { v, seq, at: now, seat, via, command, events, ...(seq === 0 && keys.founding) };
    const record = { entry };
    if (sealing) sealed.set(seq, asStored(sealing.secret));
    if (secret) entry.roll = { n, secret };
    else if (made) entry.roll = { n, proof: toHex(made), dice: drawn };
    if (note) {
      const salt = bytesOf(`salt ${seq}`);
      [entry.note, record.note] = [commit(salt, note), { salt: toHex(salt), text: note }];
    }
    records.push(asStored(record));
    states.push(applyEntry(before, records[seq].entry));
    return records[seq].entry;
  }

  /** What an `open-foe` says of a foe. */
  const sealOf = (foe) => ({ foe, ...sealed.get(seqOfId(foe))[Number(foe.split('_')[2] ?? 1) - 1] });

  const open = (foes) => write({ command: { type: 'open-foe', foes }, seat: 0 });

  function openFallen() {
    const { sealedHp, foes } = states.at(-1);
    const standing = ({ foe, hp }) => foes.some(({ id, damage }) => id === foe && damage < hp);
    const fallen = Object.keys(sealedHp)
      .map(sealOf)
      .filter((foe) => !standing(foe));
    if (fallen.length > 0) open(fallen);
  }

  const sign = (signed) => ({
    format: EXPORT_FORMAT,
    checkpoint: signCheckpoint(id, { size: signed.length, root: rootOver(signed) }, keys.log),
    records: signed,
  });

  return {
    id,
    records,
    states,
    sealed,
    prove,
    write,
    sealOf,
    open,
    get state() {
      return states.at(-1);
    },

    /**
     * Appends a command, honestly unless given lies: an edition `v`, another roll number `n`, another `proof`, `face(drawn)`,
     * `pretend(state)` for the state to decide from, further fields to `seal` into a secret roll, or
     * `unopened` to leave sealed the foes that it fells.
     */
    send(body, { seat = 1, ...lies } = {}) {
      const entry = write(prepare((lies.pretend ?? same)(states.at(-1)), seat, body), lies);
      if (!lies.unopened) openFallen();
      return entry;
    },

    markRestore: (backupAt = START) => write({ command: { type: 'mark-restore', backupAt }, seat: 0 }),

    /** The export, under a fresh and true signature, after `edit(entries, records)` has had its way with a copy. */
    export(edit) {
      const copy = structuredClone(records);
      edit?.(
        copy.map(({ entry }) => entry),
        copy,
      );
      return sign(copy);
    },

    link: (seq) => entryLink('https://ledger.example', id, seq, pinOf(rootOver(records.slice(0, seq + 1)))),

    /** The same game with only its first `size` entries, to be played on in another way. */
    fork: (size = records.length) =>
      operatorAt(keys, records.slice(0, size), states.slice(0, size + 1), new Map(sealed)),
  };
}

/** A new game. The same seed gives the same keys, and so the same dice. */
export function operatorOf(
  ruleset,
  { seed = 0, houseRules = {}, players = ['Ana', 'Bo'], v, rulebook = usualBook(ruleset) } = {},
) {
  const game = operatorAt(keysFrom(seed), [], [BEFORE_CREATION], new Map());
  game.write({ command: prepareCreation({ name: 'A test', ruleset, rulebook, houseRules }), seat: 1 }, { v });
  for (const name of players) game.send({ type: 'add-seat', name }, { v });
  return game;
}

/** A frozen game of edition 1, to be played on. */
export function operatorAfter({ seed, exported, sealed }) {
  const states = [BEFORE_CREATION];
  for (const { entry } of exported.records) states.push(applyEntry(states.at(-1), entry));
  const seals = Object.entries(sealed).map(([seq, opened]) => [Number(seq), opened]);
  return operatorAt(keysFrom(seed), [...exported.records], states, new Map(seals));
}

export const EVERYTHING = {
  secrets: true,
  notes: true,
  disputes: true,
  voids: true,
  deadlines: true,
  pauses: true,
  fights: true,
  amends: true,
};

/** An honest random game with real proofs. `options` are those of `randomGame`. */
export function honestGame(ruleset, seed, length, options = EVERYTHING) {
  const { houseRules, next } = randomGame(ruleset, seed, options);
  const game = operatorOf(ruleset, { seed, houseRules });
  while (game.records.length < length) {
    const { seat, body } = next(game.state);
    attempt(() => game.send(body, { seat }));
  }
  return game.fork(length);
}
