import type { Item } from '../store/items.ts';
import type { Store } from '../store/store.ts';
import { entryOf } from './head.ts';

/** How far a view has read: its last entry, and that entry's pin. Seq -1 is before the first, and needs no pin. */
export interface Cursor {
  readonly seq: number;
  readonly pin?: string;
}

/**
 * The items after a cursor, a page at a time, up to `through`. It yields at least once if the ledger agrees with the
 * cursor, and never if not: after an older ledger is restored, views can run ahead. Until it has entry 0, a game that
 * is being restored is not there; nor is one that is being purged.
 */
export async function* pagesAfter(
  store: Store,
  game: string,
  { seq, pin }: Cursor,
  through?: number,
): AsyncGenerator<readonly Item[]> {
  const from = Math.max(0, seq);
  let agreed = false;
  for await (const page of store.ledger.read(game, from, through)) {
    const [first] = page;
    if (agreed) yield page;
    else if (first) {
      if (first.seq !== from || (seq >= 0 && first.pin !== pin)) return;
      // A view that ends at the head must not hide that the head is of a newer edition.
      entryOf(first);
      agreed = true;
      yield seq < 0 ? page : page.slice(1);
    }
  }
}
