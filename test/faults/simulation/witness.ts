import { expect } from 'vitest';
import { canonical } from '../../../src/core/proof/bytes.ts';
import { pinOf } from '../../../src/core/proof/link.ts';
import { collect } from '../../../src/store/pages.ts';

const PROOF = /\b[0-9a-f]{96}\b/g;
const CHECKPOINT = /casting-ledger\/([0-9a-f]{32})(?:\\n|\n)(\d+)(?:\\n|\n)([\w+/]{43}=)/g;

/**
 * Checks whatever leaves an instance against the table, read without faults. It does so at once, not after the run: a
 * seat's next proof is fixed, so one that leaked from a lost race would be stored a little later anyway.
 */
export function witnessOf(store, count) {
  const games = new Map();

  async function catchUp(id) {
    const items = games.get(id);
    for (const item of await collect(store.ledger.read(id, items.length))) items[item.seq] = item;
  }

  async function confirm(what, isStored, ids = [...games.keys()]) {
    if (!isStored()) await Promise.all(ids.map(catchUp));
    expect(isStored(), `${what} was seen, and is not stored`).toBe(true);
  }

  return {
    watch: (id) => games.set(id, []),

    /** Proofs and checkpoints, wherever they stand in an answer or a log line. */
    async sawText(text, id) {
      for (const [proof] of text.matchAll(PROOF)) {
        const isStored = () => [...games.values()].some((items) => items.some(({ entry }) => entry.includes(proof)));
        await confirm(`The proof ${proof}`, isStored, id && [id]);
        count('proofs seen');
      }
      for (const [, game, size, root] of text.matchAll(CHECKPOINT)) {
        const pin = pinOf(Buffer.from(root, 'base64'));
        await confirm(`A checkpoint of size ${size}`, () => games.get(game)[size - 1]?.pin === pin, [game]);
        count('checkpoints seen');
      }
    },

    /** An entry, with its dice. */
    sawEntry: (id, entry) =>
      confirm(`Entry ${entry.seq}`, () => games.get(id)[entry.seq]?.entry === canonical(entry), [id]),
  };
}
