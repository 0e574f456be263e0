import { randomBytes } from '@noble/hashes/utils.js';
import type * as Mcl from 'mcl-wasm';
import { sameBytes } from './bytes.ts';

const G2_GENERATOR =
  '93e02b6052719f607dacd3a088274f65596bd0d09920b61ab5da61bbdc7f5049334cf11213945d57e5ac7d055d042b7e' +
  '024aa2b2f08f0a91260805272dc51051c6e47ad4fa403b02b4510b647ae3d1770bac0326a805bbefd48056c8c121bdb8';

export interface Claim {
  readonly message: Uint8Array;
  readonly proof: Uint8Array;
}

/** BLS12-381 signatures on G1. A key and a message have exactly one signature, which is why a roll cannot be chosen. */
export interface Bls {
  /** `secret` is big-endian, of up to 64 bytes, and is reduced to a scalar. */
  publicKey(secret: Uint8Array): Uint8Array;
  prove(secret: Uint8Array, message: Uint8Array): Uint8Array;
  /** A checker for many proofs at once, or undefined if the key is not a sound one. */
  checker(publicKey: Uint8Array): ((claims: readonly Claim[]) => boolean) | undefined;
}

/** A point, unless it is the identity, outside the subgroup or not canonically encoded. */
function soundPoint<P extends Mcl.G1 | Mcl.G2>(point: P, bytes: Uint8Array): P | undefined {
  try {
    point.deserialize(bytes);
  } catch {
    return undefined;
  }
  return !point.isZero() && sameBytes(point.serialize(), bytes) ? point : undefined;
}

async function start(): Promise<Bls> {
  // It is CommonJS: Node gives its exports under `default`, while tsx gives them bare.
  const loaded = await import('mcl-wasm');
  const mcl = loaded.default ?? loaded;
  await mcl.init(mcl.BLS12_381);
  mcl.setETHserialization(true);
  mcl.setMapToMode(mcl.IRTF);
  mcl.verifyOrderG1(true);
  mcl.verifyOrderG2(true);
  const generator = mcl.deserializeHexStrToG2(G2_GENERATOR);

  const scalar = (bytes: Uint8Array): Mcl.Fr => {
    const value = new mcl.Fr();
    value.setBigEndianMod(bytes);
    return value;
  };

  const check = (key: Mcl.G2, claims: readonly Claim[]): boolean => {
    if (claims.length === 0) return true;
    const proofs = claims.map(({ proof }) => soundPoint(new mcl.G1(), proof));
    if (!proofs.every((proof) => proof !== undefined)) return false;
    // Without fresh random weights, two proofs that were swapped would add up to the same point.
    const weights = claims.map(() => scalar(randomBytes(16)));
    const hashes = claims.map(({ message }) => mcl.hashAndMapToG1(message));
    const left = mcl.millerLoop(mcl.neg(mcl.mulVec(proofs, weights)), generator);
    const right = mcl.millerLoop(mcl.mulVec(hashes, weights), key);
    return mcl.finalExp(mcl.mul(left, right)).isOne();
  };

  return {
    publicKey: (secret) => mcl.mul(generator, scalar(secret)).serialize(),
    prove: (secret, message) => mcl.mul(mcl.hashAndMapToG1(message), scalar(secret)).serialize(),
    checker(publicKey) {
      const key = soundPoint(new mcl.G2(), publicKey);
      return key && ((claims) => check(key, claims));
    },
  };
}

let started: Promise<Bls> | undefined;

/** Compiles the WebAssembly on first use, so that requests with no dice never pay for it. */
export function loadBls(): Promise<Bls> {
  started ??= start();
  return started;
}
