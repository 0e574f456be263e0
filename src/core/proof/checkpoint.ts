import { ed25519 } from '@noble/curves/ed25519.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { base64 } from '@scure/base';
import { concat, sameBytes, toHex, utf8 } from './bytes.ts';
import type { TreeHead } from './tree-proofs.ts';

/** A tree head as a C2SP signed note. Its origin names no host, so that a game can move. */

const ED25519 = Uint8Array.of(1);
const BASE64 = '[A-Za-z0-9+/]';
const ONE_PAD = '[AEIMQUYcgkosw048]=';
/** Canonical base64 only. The bounds leave room for 100 witnesses with post-quantum signatures. */
const SIGNATURE = `(?:${BASE64}{4}){1,4096}(?:${BASE64}[AQgw]==|${BASE64}{2}${ONE_PAD})?`;
const NOTE = new RegExp(
  `^(([^\\n]+)\\n([1-9]\\d{0,14})\\n(${BASE64}{42}${ONE_PAD})\\n)\\n((?:— [^\\s+]+ ${SIGNATURE}\\n){1,100})$`,
);

const originOf = (game: string): string => `casting-ledger/${game}`;
const keyId = (game: string, publicKey: Uint8Array): Uint8Array =>
  sha256(concat(utf8(`${originOf(game)}\n`), ED25519, publicKey)).subarray(0, 4);

export function verifierKey(game: string, publicKey: Uint8Array): string {
  return `${originOf(game)}+${toHex(keyId(game, publicKey))}+${base64.encode(concat(ED25519, publicKey))}`;
}

/** The Ed25519 key in a verifier key, if that is well formed and is this game's. */
export function readVerifierKey(game: string, text: string): Uint8Array | undefined {
  const encoded = new RegExp(`\\+(${BASE64}{44})$`).exec(text)?.[1];
  const publicKey = encoded === undefined ? undefined : base64.decode(encoded).subarray(1);
  return publicKey && verifierKey(game, publicKey) === text ? publicKey : undefined;
}

export interface Signer {
  readonly publicKey: Uint8Array;
  sign(message: Uint8Array): Uint8Array;
}

export function signCheckpoint(game: string, { size, root }: TreeHead, signer: Signer): string {
  const body = `${originOf(game)}\n${size}\n${base64.encode(root)}\n`;
  const signature = concat(keyId(game, signer.publicKey), signer.sign(utf8(body)));
  return `${body}\n— ${originOf(game)} ${base64.encode(signature)}\n`;
}

export interface Checkpoint extends TreeHead {
  /** Whether it names this game and bears its signature, and no false one. A witness's signature is passed over. */
  signedBy(game: string, publicKey: Uint8Array): boolean;
}

/** Undefined if the text is not a checkpoint at all. */
export function readCheckpoint(note: string): Checkpoint | undefined {
  const [, body, origin, size, root, signatures] = NOTE.exec(note) ?? [];
  if (!body || !root || !signatures) return undefined;
  const signedBy = (game: string, publicKey: Uint8Array): boolean => {
    const own = signatures
      .split('\n')
      .map((line) => line.split(' '))
      .flatMap(([, name, encoded]) => (name === origin && encoded ? [base64.decode(encoded)] : []))
      .filter((bytes) => sameBytes(bytes.subarray(0, 4), keyId(game, publicKey)));
    const holds = (bytes: Uint8Array): boolean =>
      bytes.length === 68 && ed25519.verify(bytes.subarray(4), utf8(body), publicKey, { zip215: false });
    return origin === originOf(game) && own.length > 0 && own.every(holds);
  };
  return { size: Number(size), root: base64.decode(root), signedBy };
}
