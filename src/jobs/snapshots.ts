import { LRUCache } from 'lru-cache';
import { load } from '../ledger/load.ts';
import { SNAPSHOT_EVERY, writeSnapshot } from '../ledger/snapshots.ts';
import type { ViewProjector } from './projector.ts';

const batchesIn = (seq: number): number => Math.floor((seq + 1) / SNAPSHOT_EVERY);

/** Writes a snapshot every 32 entries, and keeps them all. The newest one is its cursor. */
export const snapshotProjector: ViewProjector = (store) => {
  const written = new LRUCache<string, number>({ max: 10_000 });
  return {
    name: 'snapshots',
    async catchUp(game, grownTo) {
      if (grownTo !== undefined && batchesIn(grownTo) <= (written.get(game) ?? 0)) return;
      const { head } = await load(store, game, { onBatch: (due) => writeSnapshot(store.views, game, due) });
      written.set(game, batchesIn(head.state.seq));
    },
  };
};
