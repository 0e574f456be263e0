import type { Store } from '../store/store.ts';

/** Work that follows an append. It reads the ledger from its own cursor, so a wake-up may repeat or come late. */
export interface Projector {
  readonly name: string;
  /**
   * Brings a game's view up to date; doing so twice is harmless. `grownTo` is an entry known to be stored: a projector
   * that works in batches may use it to see, at no cost, that nothing is due yet.
   */
  catchUp(game: string, grownTo?: number): Promise<void>;
}

/** A projector whose output is in `views`, so that `rebuild` can make it again. */
export type ViewProjector = (store: Store) => Projector;
