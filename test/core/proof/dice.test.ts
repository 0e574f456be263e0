import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { loadBls } from '../../../src/core/proof/bls.ts';
import { canonical, fromHex, sameJson, toHex, u64 } from '../../../src/core/proof/bytes.ts';
import { drawDie, rollMessage } from '../../../src/core/proof/dice.ts';
import { commit, gameId } from '../../../src/core/proof/entry.ts';

const vectors = JSON.parse(readFileSync(new URL('../../data/rolls.json', import.meta.url), 'utf8'));
const bls = await loadBls();
const sha256 = (...parts) => parts.reduce((hash, part) => hash.update(part), createHash('sha256')).digest();

describe('the published vectors', () => {
  test('the secret key gives the public key', () => {
    expect(toHex(bls.publicKey(fromHex(vectors.secretKey)))).toBe(vectors.publicKey);
  });

  test.each(vectors.rolls)('seat $seat, secret $secret, roll $n has its message, proof and faces', (roll) => {
    const message = rollMessage(fromHex(vectors.G), roll.seat, roll.secret === 1, roll.n);
    const proof = bls.prove(fromHex(vectors.secretKey), message);

    expect(toHex(message)).toBe(roll.message);
    expect(toHex(proof)).toBe(roll.proof);
    expect(roll.dice.map(([sides], index) => [sides, drawDie(proof, index, sides).face])).toEqual(roll.dice);
  });

  test('a value has its commitment', () => {
    const { salt, text, hash } = vectors.commit;

    expect(commit(fromHex(salt), text)).toBe(hash);
  });
});

test('a number past the last whole share is drawn again', () => {
  // With this many sides each face has one number, and nearly half of all numbers are left over.
  const sides = 2 ** 31 + 1;
  const proof = fromHex(vectors.rolls[0].proof);
  const numberAt = (j, t) => sha256('casting-ledger/die/v1', proof, Buffer.of(0, 0, 0, j, 0, 0, 0, t)).readUInt32BE();
  const tries = Array.from({ length: 20 }, (_, j) => Array.from({ length: 20 }, (_, t) => numberAt(j, t)));

  expect(tries.some(([first]) => first >= sides)).toBe(true);
  expect(tries.map((_, j) => drawDie(proof, j, sides).face)).toEqual(tries.map((xs) => xs.find((x) => x < sides) + 1));
});

test('a roll number above 32 bits is written in full', () => {
  expect(toHex(u64(2 ** 40 + 2 ** 31 + 5))).toBe('0000010080000005');
});

test('a commitment hashes its tag, its salt and canonical JSON', () => {
  const salt = Buffer.alloc(32, 7);
  const expected = sha256('casting-ledger/commit/v1', salt, '{"a":"Zoë\\n🔥","b":1}').toString('hex');

  expect(commit(salt, { b: 1, a: 'Zoë\n🔥', left: undefined })).toBe(expected);
});

test('a game’s id is the start of the hash of both its keys', () => {
  const [dice, log] = [fromHex(vectors.publicKey), Buffer.alloc(32, 9)];

  expect(gameId(dice, log)).toBe(sha256('casting-ledger/game/v1', dice, log).toString('hex', 0, 16));
});

test('canonical JSON sorts keys by UTF-16 code unit, and refuses half a surrogate pair', () => {
  expect(canonical({ '\uff5e': 1, '🔥': 2, 10: 3, 9: 4 })).toBe('{"10":3,"9":4,"🔥":2,"\uff5e":1}');
  expect(() => canonical('\ud83d')).toThrow();
});

test('two values are the same JSON exactly when their canonical bytes are', () => {
  const values = [null, 0, '0', [], {}, [null], { 0: null }, { a: undefined }, { a: null }, { a: {} }, { a: [] }];
  values.push({ constructor: {} }, JSON.parse('{"__proto__":{}}'), { a: 1, b: 2 }, { b: 2, a: 1 });

  for (const a of values) for (const b of values) expect(sameJson(a, b)).toBe(canonical(a) === canonical(b));
});
