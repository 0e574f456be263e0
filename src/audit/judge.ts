import { commandDice } from '../core/dice/notation.ts';
import type { Earlier } from '../core/game/contract.ts';
import { newGameSchema } from '../core/game/create.ts';
import { decide } from '../core/game/decide.ts';
import { rulesOf } from '../core/game/rules.ts';
import { type OpenedRoll, openedRoll, openRoll } from '../core/game/secret.ts';
import { diceLeaf, type GameState, nextRoll } from '../core/game/state.ts';
import { validate } from '../core/game/validate.ts';
import type { Claim } from '../core/proof/bls.ts';
import { fromHex, sameJson, toHex } from '../core/proof/bytes.ts';
import { cup, drawDie, rollMessage } from '../core/proof/dice.ts';
import { commit, diceOf, type Entry } from '../core/proof/entry.ts';
import { attempt, Refusal } from '../core/rules/refusal.ts';
import type { Check, Fault } from './verdict.ts';

/** One entry judged against the state before it. Its proof is left as a claim, so that many can be checked at once. */

type Finding = readonly [Check, string] | undefined;

export interface Case {
  /** The leaf hash of entry 0. */
  readonly genesis: Uint8Array;
  readonly before: GameState;
  readonly entry: Entry;
  readonly earlier?: Earlier;
}

/** What a `reveal` entry says that its secret roll was. */
export function openedBy({ command, events }: Entry): OpenedRoll | undefined {
  return command.type === 'reveal' ? openedRoll.safeParse(events[0]).data : undefined;
}

/** The proof that an entry shows, with the message that it must be the signature of. */
export function claimOf({ genesis, before, entry, earlier }: Case): Claim | undefined {
  const opened = openedBy(entry);
  const { seq, seat, roll } = (opened && earlier?.entries[0]) ?? entry;
  const proof = opened?.proof ?? (roll && 'proof' in roll ? roll.proof : undefined);
  if (!roll || proof === undefined) return undefined;
  const leaf = fromHex(diceLeaf(before, toHex(genesis), seq));
  return { message: rollMessage(leaf, seat, 'secret' in roll, roll.n), proof: fromHex(proof) };
}

function frame({ before, entry }: Case): Finding {
  const { seq, at, seat, roll, command } = entry;
  if (seq !== before.seq + 1) return ['order', `It is numbered ${seq}: an entry was dropped, added or moved.`];
  if (entry.v < before.v) return ['edition', `It is of edition ${entry.v}, after an entry of edition ${before.v}.`];
  if (at.length !== 24 || new Date(at).toJSON() !== at) return ['time', 'Its time is not a UTC time.'];
  if (at < before.at) return ['time', 'It is dated before the entry that it follows.'];
  if (seq > 0 && (entry.keys || entry.game)) return ['keys', 'Only the first entry may name keys.'];
  const secret = roll !== undefined && 'secret' in roll;
  if (secret !== (command.type === 'secret-roll')) return ['counter', 'It uses the wrong roll counter.'];
  if (secret && entry.note) return ['note', 'A secret roll’s note belongs inside its seal.'];
  const n = nextRoll(before, seat, secret);
  if (roll && roll.n !== n) return ['counter', `It uses roll number ${roll.n} of seat ${seat}, but the next was ${n}.`];
  return undefined;
}

function decision({ before, entry, earlier }: Case): Finding {
  const { v, seat, via, at: now, command, roll } = entry;
  if (before.seq >= 0) {
    const schema = rulesOf(before).recorded.get(command.type)?.recorded;
    const parsed = schema && attempt(() => validate(schema, command));
    if (parsed instanceof Refusal || !sameJson(parsed, command))
      return ['replay', 'Its command is not one that the game accepts.'];
  } else {
    const { type: _, ...settings } = command;
    const sound = via === undefined && sameJson(newGameSchema.safeParse(settings).data, settings);
    if (!sound) return ['replay', 'Its command is not one that creates a game.'];
  }
  const proof = roll && 'proof' in roll ? fromHex(roll.proof) : undefined;
  const dice = cup((index, sides) => (proof ? drawDie(proof, index, sides).face : 1));
  const given = earlier && { ...earlier, opened: openedBy(entry) };
  const events = decide(before, command, { v, seat, via, now, dice: dice.roll, earlier: given });
  if (events instanceof Refusal) return ['replay', `The rules refuse its command: ${events.message}`];
  if (dice.drawn.length > 0 !== (proof !== undefined)) {
    return ['dice', proof ? 'It uses up a roll, but its command rolls no dice.' : 'It rolls dice with no proof.'];
  }
  if (!sameJson(dice.drawn, diceOf(entry))) return ['dice', 'Its dice are not the ones that its proof gives.'];
  if (!sameJson(events, entry.events)) return ['replay', 'Its events are not what the rules give for its command.'];
  return undefined;
}

function revelation({ before, entry, earlier }: Case): Finding {
  const opened = openedBy(entry);
  if (!opened) return undefined;
  const salt = fromHex(opened.salt);
  const secret = earlier?.entries[0];
  if (!secret || commit(salt, opened.command) !== secret.command.sealed) {
    return ['reveal', 'What it reveals is not the command that was sealed.'];
  }
  const request = rulesOf(before).commands.get('secret-roll')?.request.safeParse(opened.command);
  const dice = attempt(() => commandDice(secret, opened.command.dice));
  if ('as' in opened.command || !sameJson(request?.data, opened.command) || dice instanceof Refusal) {
    return ['reveal', 'What it reveals is not a command that the game accepts.'];
  }
  const rolled = attempt(() => openRoll(opened.command, salt, fromHex(opened.proof)));
  return sameJson(rolled, opened) ? undefined : ['reveal', 'What it reveals is not what the roll’s proof gives.'];
}

export function judgeEntry(subject: Case): Fault | undefined {
  const [check, detail] = frame(subject) ?? decision(subject) ?? revelation(subject) ?? [];
  return check && detail ? { check, seq: subject.before.seq + 1, detail } : undefined;
}

export const badProof = (seq: number): Fault => ({
  check: 'proof',
  seq,
  detail: 'Its proof is not the game’s signature for that seat and roll number.',
});
