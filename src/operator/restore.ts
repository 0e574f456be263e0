import type { FileHandle } from 'node:fs/promises';
import { rebuild, viewProjectors } from '../jobs/views.ts';
import { enlist } from '../ledger/directory.ts';
import { wrapSecret } from '../ledger/secrets.ts';
import type { Item } from '../store/items.ts';
import { collect } from '../store/pages.ts';
import { clearRows } from '../store/rows.ts';
import type { Store } from '../store/store.ts';
import { asRestored, listSlots } from '../webhooks/endpoints.ts';
import { type BackedUpGame, readGames } from './backup-format.ts';
import { linkChannels } from './channels.ts';
import { type Deployment, type GameSummary, storedSize } from './deployment.ts';
import { decryptLines } from './encryption.ts';
import { damageOf, OperatorError } from './operator-error.ts';
import { soundPages } from './soundness.ts';

/** The games of a backup that has been read to its end and found sound. */
export type CheckedBackup = () => AsyncGenerator<BackedUpGame>;

export interface Restored extends GameSummary {
  /** `present`: the deployment has all of it already, and perhaps more. */
  readonly outcome: 'restored' | 'extended' | 'present' | 'refused';
  /** As of when the backup has it. */
  readonly backupAt: string;
  readonly pausedWebhooks?: number;
  /** Why it was refused. */
  readonly detail?: string;
}

/** Checks the whole file. With games named, only those are restored, and it must hold them all. */
export async function checkBackup(
  file: FileHandle,
  passphrase: string,
  named: readonly string[],
): Promise<CheckedBackup> {
  const lines = await decryptLines(file, passphrase);
  const lacking = new Set(named);
  for await (const game of readGames(lines())) {
    for await (const _ of soundPages(game));
    lacking.delete(game.id);
  }
  if (lacking.size > 0) throw new OperatorError(`The backup does not hold game ${[...lacking].join(', ')}.`);
  return async function* chosen() {
    for await (const game of readGames(lines())) if (named.length === 0 || named.includes(game.id)) yield game;
  };
}

/** One game cannot be restored. The others still can. */
class Conflict extends Error {}

const PURGE_FIRST = 'To replace the game, purge it first.';

const forked = (seq: number): Conflict =>
  new Conflict(`It has forked: entry ${seq} here is not the backup’s. ${PURGE_FIRST}`);

/** The items of a page that the ledger lacks. Those that it has must be the same. */
async function missingOf({ ledger }: Store, game: string, page: readonly Item[]): Promise<Item[]> {
  const stored = await collect(ledger.read(game, page[0]?.seq ?? 0, page.at(-1)?.seq));
  const entries = new Map(stored.map(({ seq, entry }) => [seq, entry]));
  const differing = page.find(({ seq, entry }) => (entries.get(seq) ?? entry) !== entry);
  if (differing) throw forked(differing.seq);
  return page.filter(({ seq }) => !entries.has(seq));
}

/** Each item says that it was restored, so the game owes `mark-restore` wherever a restore ends or is cut off. */
async function put(store: Store, { id: game, backupAt }: BackedUpGame, item: Item): Promise<void> {
  // A place that is taken holds this same put, repeated, or the command of a player who came first.
  if (!(await store.ledger.append(game, { ...item, restored: backupAt }))) await missingOf(store, game, [item]);
}

/** Rows go in before the entries that wake the projectors. Those that are there already stay as they are. */
async function addRows(store: Store, { id, rows, channels }: BackedUpGame): Promise<void> {
  for (const row of rows) await store.ops.replace(id, asRestored(row), undefined);
  await linkChannels(store, id, channels);
}

/** Nobody can load a game that has no entry 0, so the rest can go in at once, and an interruption shows nothing. */
export async function restoreAbsent(store: Store, masterKey: string, game: BackedUpGame): Promise<Restored['outcome']> {
  const { id, entries, secret, pages } = game;
  if ((await storedSize(store, id)) > entries) {
    throw new Conflict(
      'Part of a longer copy of it is here. Restore the backup of that copy, or purge the game first.',
    );
  }
  await clearRows(store.views, id);
  await enlist(store, id);
  let first: Item | undefined;
  for await (const page of pages) {
    first ??= page[0];
    const later = (await missingOf(store, id, page)).filter(({ seq }) => seq > 0);
    await Promise.all(later.map((item) => put(store, game, item)));
  }
  await clearRows(store.ops, id);
  await addRows(store, game);
  await put(store, game, { ...(first as Item), secret: wrapSecret(masterKey, id, secret) });
  return 'restored';
}

/** The game may be in play, so its entries go in one by one. */
async function extend(store: Store, game: BackedUpGame): Promise<Restored['outcome']> {
  const { id, pages } = game;
  let outcome: Restored['outcome'] = 'present';
  for await (const page of pages) {
    for (const item of await missingOf(store, id, page)) {
      if (outcome === 'present') await addRows(store, game);
      outcome = 'extended';
      await put(store, game, item);
    }
  }
  await enlist(store, id);
  return outcome;
}

/** How many of a game's webhooks wait for a GM because of a restore. */
export const pausedWebhooks = async (store: Store, game: string): Promise<number> =>
  (await listSlots(store, game)).filter(({ value }) => value.paused === 'restored').length;

async function restoreGame(store: Store, masterKey: string, game: BackedUpGame): Promise<Restored> {
  const { id, name, entries, backupAt } = game;
  try {
    const [first] = await store.ledger.get([{ game: id, seq: 0 }]);
    const outcome = first ? await extend(store, game) : await restoreAbsent(store, masterKey, game);
    if (outcome !== 'present') await rebuild(store, id);
    else for (const projector of viewProjectors(store)) await projector.catchUp(id);
    return { id, name, entries, backupAt, outcome, pausedWebhooks: await pausedWebhooks(store, id) };
  } catch (error) {
    const detail =
      error instanceof Conflict ? error.message : `It is damaged here. ${damageOf(error).detail} ${PURGE_FIRST}`;
    return { id, name, entries, backupAt, outcome: 'refused', detail };
  }
}

/** Restores game after game. It only ever adds entries, so running it again finishes what was interrupted. */
export async function* restore(
  to: Pick<Deployment, 'store' | 'masterKey'>,
  games: CheckedBackup,
): AsyncGenerator<Restored> {
  const masterKey = await to.masterKey();
  for await (const game of games()) yield await restoreGame(to.store, masterKey, game);
}
