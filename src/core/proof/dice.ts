import { sha256 } from '@noble/hashes/sha2.js';
import { concat, u32, u64, utf8 } from './bytes.ts';

const ROLL_TAG = utf8('casting-ledger/roll/v1');
const DIE_TAG = utf8('casting-ledger/die/v1');

/**
 * What is signed for a seat's roll number `n`; `leaf` is entry 0's, or the last restore's. Nothing else goes in: a time, a note or a seq would let the server
 * try for a better roll.
 */
export function rollMessage(leaf: Uint8Array, seat: number, secret: boolean, n: number): Uint8Array {
  return concat(ROLL_TAG, leaf, u32(seat), Uint8Array.of(secret ? 1 : 0), u64(n));
}

export interface Draw {
  readonly face: number;
  /** The 32-bit number that gave the face. */
  readonly x: number;
  /** How many numbers give each face. */
  readonly q: number;
}

/** Die number `index` of a proof. Numbers past the last whole share are drawn again, so that no face is favoured. */
export function drawDie(proof: Uint8Array, index: number, sides: number): Draw {
  const q = Math.floor(2 ** 32 / sides);
  for (let attempt = 0; ; attempt++) {
    const hash = sha256(concat(DIE_TAG, proof, u32(index), u32(attempt)));
    const x = new DataView(hash.buffer, hash.byteOffset).getUint32(0);
    if (x < q * sides) return { face: Math.floor(x / q) + 1, x, q };
  }
}

export interface Cup {
  roll(sides: number): number;
  readonly drawn: [sides: number, face: number][];
}

/** Draws dice one after another from `faceOf`, and keeps what was drawn. */
export function cup(faceOf: (index: number, sides: number) => number): Cup {
  const drawn: Cup['drawn'] = [];
  const roll = (sides: number): number => {
    const face = faceOf(drawn.length, sides);
    drawn.push([sides, face]);
    return face;
  };
  return { roll, drawn };
}

/** Gives recorded faces again. Past their end it gives 1s: the caller sees from `drawn` that the dice differ. */
export function recordedCup(dice: readonly (readonly [number, number])[]): Cup {
  return cup((index, sides) => {
    const [recordedSides, face] = dice[index] ?? [];
    return recordedSides === sides && face !== undefined ? face : 1;
  });
}

export class OutOfDice extends Error {}

/** Gives recorded faces again, and nothing else: at the first die that is not the next of them, it is empty for good. */
export function sameDice(dice: readonly (readonly [number, number])[]): Cup['roll'] {
  let left = [...dice].reverse();
  return (sides) => {
    const [recordedSides, face] = left.pop() ?? [];
    if (recordedSides === sides && face !== undefined) return face;
    left = [];
    throw new OutOfDice();
  };
}
