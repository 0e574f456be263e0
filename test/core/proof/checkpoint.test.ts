import { createHash, generateKeyPairSync, sign } from 'node:crypto';
import { expect, test } from 'vitest';
import { readCheckpoint, readVerifierKey, signCheckpoint, verifierKey } from '../../../src/core/proof/checkpoint.ts';

const GAME = '0123456789abcdef0123456789abcdef';
const NAME = `casting-ledger/${GAME}`;
const root = new Uint8Array(32).fill(251);
const base64 = (...parts) => Buffer.concat(parts).toString('base64');

function newSigner() {
  const { publicKey, privateKey } = generateKeyPairSync('ed25519');
  return {
    publicKey: Buffer.from(publicKey.export({ format: 'jwk' }).x, 'base64url'),
    sign: (message) => sign(null, Buffer.from(message), privateKey),
  };
}

/** As C2SP's signed-note defines them. */
const idOf = (name, { publicKey }) =>
  createHash('sha256').update(`${name}\n\x01`).update(publicKey).digest().subarray(0, 4);
const lineOf = (name, signer, text) => `— ${name} ${base64(idOf(name, signer), signer.sign(text))}\n`;

const [log, witness] = [newSigner(), newSigner()];
const text = `${NAME}\n18\n${base64(root)}\n`;
const own = lineOf(NAME, log, text);
const note = `${text}\n${own}`;
const signed = (candidate) => readCheckpoint(candidate).signedBy(GAME, log.publicKey);

test('a checkpoint is a C2SP signed note, and reads back', () => {
  expect(signCheckpoint(GAME, { size: 18, root }, log)).toBe(note);
  expect(readCheckpoint(note)).toMatchObject({ size: 18, root });
  expect(signed(note)).toBe(true);
});

test('the verifier key is its name, its id and its typed key, and is read for its own game only', () => {
  const key = `${NAME}+${idOf(NAME, log).toString('hex')}+${base64(Buffer.of(1), log.publicKey)}`;

  expect(verifierKey(GAME, log.publicKey)).toBe(key);
  expect(Buffer.from(readVerifierKey(GAME, key))).toEqual(log.publicKey);
  expect(readVerifierKey('f'.repeat(32), key)).toBeUndefined();
  expect(readVerifierKey(GAME, `${key.slice(0, -44)}${base64(Buffer.of(2), log.publicKey)}`)).toBeUndefined();
});

test('signatures of unknown keys are passed over, even under the same name or of another length', () => {
  const others = Array.from({ length: 16 }, (_, n) => `— witness.example/${n} ${base64(Buffer.alloc(4700 + n, n))}\n`);

  expect(signed(`${text}\n${others.join('')}${lineOf(NAME, witness, text)}${own}`)).toBe(true);
});

test.each([
  ['another size', note.replace('\n18\n', '\n19\n')],
  ['another root', note.replace(base64(root), base64(Buffer.alloc(32)))],
  ['only a stranger’s signature', `${text}\n${lineOf(NAME, witness, text)}`],
  ['a false signature beside the true one', `${note}${lineOf(NAME, log, 'other text\n')}`],
  ['a signature that is too short', `${text}\n— ${NAME} ${base64(idOf(NAME, log), Buffer.alloc(8))}\n`],
  ['another game as its origin', signCheckpoint('f'.repeat(32), { size: 18, root }, log)],
])('a note with %s is not signed', (_, candidate) => {
  expect(signed(candidate)).toBe(false);
});

test.each([
  ['no signature', `${text}\n`],
  ['no last newline', note.trimEnd()],
  ['a hyphen for the dash', note.replace('—', '-')],
  ['a size with a leading zero', note.replace('\n18\n', '\n018\n')],
  ['a size of 0', note.replace('\n18\n', '\n0\n')],
  ['a short root', note.replace(base64(root), base64(Buffer.alloc(31)))],
  ['a signature that is not base64', `${text}\n— ${NAME} AAAAAB==\n`],
  ['over 100 signatures', note + own.repeat(100)],
])('text with %s is not a checkpoint', (_, candidate) => {
  expect(readCheckpoint(candidate)).toBeUndefined();
});
