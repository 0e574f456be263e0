import { pinOf } from '../core/proof/link.ts';
import { rootOf } from '../core/proof/tree.ts';
import { LIMITS } from '../core/rules/limits.ts';
import type { Item } from '../store/items.ts';
import type { Store } from '../store/store.ts';
import { pagesAfter } from './cursor.ts';
import { advance, EMPTY, type Head, vouchedFor } from './head.ts';
import { pacer } from './pace.ts';
import { readSnapshot, SNAPSHOT_EVERY } from './snapshots.ts';

export interface Loaded {
  /** After entry `at`, or after the last if there are fewer. `EMPTY` if there are none. */
  readonly head: Head;
  /** The items after it, up to `through`. */
  readonly later: readonly Item[];
}

export interface LoadOptions {
  readonly at?: number;
  readonly through?: number;
  /** Sees each head on the way that is due a snapshot. */
  onBatch?(head: Head): void | Promise<void>;
}

async function foldFrom(store: Store, game: string, start: Head, options: LoadOptions): Promise<Loaded | undefined> {
  const { at = LIMITS.entries, through = at } = options;
  const cursor = { seq: start.state.seq, pin: start === EMPTY ? undefined : pinOf(rootOf(start.frontier)) };
  let head: Head | undefined;
  let last: Item | undefined;
  const later: Item[] = [];
  const pace = pacer();
  for await (const page of pagesAfter(store, game, cursor, through)) {
    head ??= start;
    for (const item of page) {
      if (item.seq > at) later.push(item);
      else {
        await pace();
        [head, last] = [advance(head, item), item];
        if (options.onBatch && (item.seq + 1) % SNAPSHOT_EVERY === 0) await options.onBatch(vouchedFor(head, item));
      }
    }
  }
  return head && { head: vouchedFor(head, last), later };
}

/** The newest snapshot at or before `at`, and the entries after it: two requests, however long the game. */
export async function load(store: Store, game: string, options: LoadOptions = {}): Promise<Loaded> {
  const snapshot = await readSnapshot(store.views, game, options.at ?? LIMITS.entries);
  const loaded = snapshot && (await foldFrom(store, game, snapshot, options));
  return loaded ?? (await foldFrom(store, game, EMPTY, options)) ?? { head: EMPTY, later: [] };
}
