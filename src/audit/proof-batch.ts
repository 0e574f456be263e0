import type { Claim } from '../core/proof/bls.ts';

/** A batch costs one pairing, about 6 ms, whatever its size; at 256 that is small beside the proofs themselves. */
const BATCH = 256;

export interface ProofBatch {
  readonly full: boolean;
  readonly count: number;
  add(seq: number, claim: Claim): void;
  /** Checks what was added since the last call, and gives the seq of the first bad proof. */
  firstBad(): number | undefined;
}

export function proofBatch(check: (claims: readonly Claim[]) => boolean): ProofBatch {
  let waiting: (Claim & { seq: number })[] = [];
  let count = 0;

  const search = (claims: typeof waiting): number | undefined => {
    if (check(claims)) return undefined;
    if (claims.length === 1) return claims[0]?.seq;
    const half = claims.length >> 1;
    return search(claims.slice(0, half)) ?? search(claims.slice(half));
  };

  return {
    get full(): boolean {
      return waiting.length >= BATCH;
    },
    get count(): number {
      return count;
    },
    add(seq, claim) {
      waiting.push({ ...claim, seq });
      count += 1;
    },
    firstBad() {
      const claims = waiting;
      waiting = [];
      return search(claims);
    },
  };
}
