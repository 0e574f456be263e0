import { createCipheriv } from 'node:crypto';

/** A die that rolls the same faces for the same seed: AES in counter mode. */
export function seededDie(seed) {
  const stream = createCipheriv('aes-128-ctr', Buffer.alloc(16, seed), Buffer.alloc(16));
  let block = Buffer.alloc(0);
  let at = 0;
  return (sides) => {
    if (at === block.length) [block, at] = [stream.update(Buffer.alloc(65_536)), 0];
    at += 4;
    return Math.floor((block.readUInt32BE(at - 4) / 2 ** 32) * sides) + 1;
  };
}
