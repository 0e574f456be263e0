import { randomBytes } from 'node:crypto';
import type { Earlier } from '../core/game/contract.ts';
import { decide } from '../core/game/decide.ts';
import { type OpenedRoll, openRoll } from '../core/game/secret.ts';
import { nextRoll } from '../core/game/state.ts';
import type { Bls } from '../core/proof/bls.ts';
import { canonical, fromHex, toHex, utf8 } from '../core/proof/bytes.ts';
import { cup, drawDie, rollMessage } from '../core/proof/dice.ts';
import { commit, type Entry, VERSION } from '../core/proof/entry.ts';
import { pinOf } from '../core/proof/link.ts';
import { appendLeaf, leafHash, rootOf } from '../core/proof/tree.ts';
import { Refusal } from '../core/rules/refusal.ts';
import type { Prepared } from '../input/prepare.ts';
import type { Item } from '../store/items.ts';
import type { Game } from './games.ts';
import { advanceTo, entryOf } from './head.ts';
import { sealRoll } from './sealed.ts';

/** An entry that has been decided and not yet stored. Nothing of it may leave the process until its put succeeds. */
export interface Draft {
  readonly item: Item;
  readonly entry: Entry;
  /** The game with it appended. */
  readonly game: Game;
}

export interface Drafting {
  readonly bls: Bls;
  readonly at: string;
  readonly earlier?: Earlier;
  /** What the item keeps beside the entry. */
  readonly beside: Pick<Item, 'key' | 'request' | 'secret'>;
  /** What entry 0 has besides. */
  readonly founding?: Pick<Entry, 'game' | 'keys'>;
}

type Parts = { readonly entry: Pick<Entry, 'command' | 'roll' | 'note'>; readonly item: Pick<Item, 'note' | 'sealed'> };

function secretParts(game: Game, { command, note }: Prepared, n: number, proof: Uint8Array): Parts {
  const salt = randomBytes(32);
  const whole = { ...command, note } as unknown as OpenedRoll['command'];
  return {
    entry: { command: { type: command.type, sealed: commit(salt, whole) }, roll: { n, secret: true } },
    item: { sealed: sealRoll(game, game.state.seq + 1, openRoll(whole, salt, proof)) },
  };
}

function openParts({ command, note: text }: Prepared, roll: Entry['roll']): Parts {
  if (text === undefined) return { entry: { command, roll }, item: {} };
  const salt = randomBytes(32);
  return { entry: { command, roll, note: commit(salt, text) }, item: { note: { salt: toHex(salt), text } } };
}

/** Decides a command with the seat's next roll, and makes its entry. Throws a `Refusal`. */
export function draft(game: Game, prepared: Prepared, { bls, at, earlier, beside, founding }: Drafting): Draft {
  const { state } = game;
  const { command, seat, via } = prepared;
  const secret = command.type === 'secret-roll';
  const n = nextRoll(state, seat, secret);
  let made: Uint8Array | undefined;
  const proof = (): Uint8Array => {
    made ??= bls.prove(game.keys.dice, rollMessage(fromHex(game.origin.genesis), seat, secret, n));
    return made;
  };
  const { roll, drawn } = cup((index, sides) => drawDie(proof(), index, sides).face);
  const events = decide(state, command, { seat, via, now: at, dice: roll, earlier });
  if (events instanceof Refusal) throw events;

  const parts = secret
    ? secretParts(game, prepared, n, proof())
    : openParts(prepared, made && { n, proof: toHex(made), dice: drawn });
  const seq = state.seq + 1;
  const text = canonical({ v: VERSION, seq, at, seat, via, events, ...parts.entry, ...founding });
  const { frontier, nodes } = appendLeaf(game.frontier, seq, leafHash(utf8(text)));
  const item = {
    seq,
    entry: text,
    pin: pinOf(rootOf(frontier)),
    nodes,
    nonce: randomBytes(8),
    ...parts.item,
    ...beside,
  };
  // Folded from its bytes, as every other process will fold it.
  const entry = entryOf(item);
  return { item, entry, game: { ...game, ...advanceTo(game, item, entry, frontier) } };
}
