import { badProof, claimOf, judgeEntry } from '../audit/judge.ts';
import { proofBatch } from '../audit/proof-batch.ts';
import { readRecord } from '../audit/read-export.ts';
import { loadBls } from '../core/proof/bls.ts';
import { fromHex } from '../core/proof/bytes.ts';
import { commit, type Entry } from '../core/proof/entry.ts';
import { loadEarlier } from '../ledger/earlier.ts';
import type { Game } from '../ledger/games.ts';
import { advance, EMPTY } from '../ledger/head.ts';
import { gameKeys } from '../ledger/keys.ts';
import type { Ledger } from '../ledger/ledger.ts';
import { unsealRoll } from '../ledger/sealed.ts';
import { unlessDamaged } from '../store/errors.ts';
import type { Item } from '../store/items.ts';
import { collect } from '../store/pages.ts';
import type { Store } from '../store/store.ts';
import {
  chooseIds,
  type Deployment,
  type GameSummary,
  ledgerOn,
  noSuchGame,
  type OnProgress,
  storedSize,
} from './deployment.ts';
import { type Damage, damageOf, GameDamage } from './operator-error.ts';
import { secretOf, soundPages } from './soundness.ts';

/** Of a damaged game, `name` and `entries` are as of its last sound entry. */
export interface Checked extends GameSummary {
  readonly damage: readonly Damage[];
}

/** What is stored beside an entry and is not hashed with it. */
function besideFault(game: Game, item: Item, entry: Entry): string | undefined {
  const { note } = item;
  if (entry.note !== (note && commit(fromHex(note.salt), note.text)))
    return 'Its note is not the one that it was made with.';
  if (entry.command.sealed !== undefined && !item.sealed) return 'What it sealed is missing.';
  try {
    unsealRoll(game, item);
  } catch {
    return 'What it sealed does not open.';
  }
}

/**
 * The auditor's judgement of each entry in turn, which yields the game after it. It holds only the latest state, and
 * reads the entries that a command is about from the store, so its memory does not grow with the game.
 */
async function* replay(ledger: Ledger, id: string): AsyncGenerator<Game> {
  const { store, masterKey } = ledger;
  const secret = await secretOf(store, masterKey, id);
  const [keys, bls] = [gameKeys(secret), await loadBls()];
  const proofs = proofBatch(bls.checker(bls.publicKey(keys.dice)) as Parameters<typeof proofBatch>[0]);
  const fault = (seq: number, detail: string): GameDamage => new GameDamage(id, `Entry ${seq}: ${detail}`, seq);
  const checkProofs = (): void => {
    const seq = proofs.firstBad();
    if (seq !== undefined) throw fault(seq, badProof(seq).detail);
  };
  let game: Game = { ...EMPTY, id, keys };
  for await (const page of soundPages({ id, entries: 1, secret, pages: store.ledger.read(id, 0) })) {
    for (const item of page) {
      const record = readRecord({ entry: JSON.parse(item.entry) }, item.seq);
      if ('verdict' in record) throw fault(item.seq, record.detail);
      const { entry } = record;
      const { state: before, origin } = game;
      const earlier = await loadEarlier(ledger, game, before, entry.command);
      const subject = { genesis: fromHex(origin.genesis), before, entry, earlier };
      const detail = judgeEntry(subject)?.detail ?? besideFault(game, item, entry);
      const claim = claimOf(subject);
      if (claim) proofs.add(item.seq, claim);
      if (detail || proofs.full) checkProofs();
      if (detail) throw fault(item.seq, detail);
      game = { ...game, ...advance(game, item) };
      yield game;
    }
  }
  checkProofs();
}

const MOST_NAMED = 100;

/** A replay ends at the first damage. This goes on from there, one entry at a time, to name each that cannot be read. */
async function unreadable({ ledger }: Store, game: string, from: number): Promise<Damage[]> {
  const found: Damage[] = [];
  for (let seq = from; found.length < MOST_NAMED; seq++) {
    try {
      if (!(await ledger.get([{ game, seq }]))[0]) break;
    } catch (error) {
      const { detail, seq: known } = damageOf(error);
      found.push({ seq, detail: known === undefined ? `Entry ${seq} cannot be read: ${detail}.` : detail });
    }
  }
  return found;
}

/** Undefined if nothing of the game is stored. */
async function checkGame(ledger: Ledger, id: string, onProgress?: OnProgress): Promise<Checked | undefined> {
  const { store } = ledger;
  const size = await storedSize(store, id).catch(unlessDamaged);
  if (size === 0) return undefined;
  let { state } = EMPTY;
  const damage: Damage[] = [];
  try {
    for await ({ state } of replay(ledger, id)) if (state.seq % 256 === 0) onProgress?.(state.seq, size ?? state.seq);
  } catch (error) {
    const first = damageOf(error);
    const others = await unreadable(store, id, state.seq + 1);
    damage.push(...(others.some(({ seq }) => seq === (first.seq ?? seq)) ? others : [first, ...others]));
  }
  await collect(store.ops.list(id)).catch((error: unknown) => damage.push(damageOf(error)));
  return { id, name: state.name, entries: state.seq + 1, damage };
}

/** Verifies the games that are named, or every game. It only reads, so play can go on. */
export async function* check(
  from: Pick<Deployment, 'store' | 'masterKey'>,
  named: readonly string[],
  watch: <T>(task: (onProgress?: OnProgress) => Promise<T>) => Promise<T> = (task) => task(),
): AsyncGenerator<Checked> {
  const ledger = await ledgerOn(from);
  for await (const id of chooseIds(from.store, named)) {
    const checked = await watch((onProgress) => checkGame(ledger, id, onProgress));
    if (checked) yield checked;
    else if (named.length > 0) throw noSuchGame(id);
  }
}
