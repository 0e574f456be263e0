export const bytes = (length, fill) => new Uint8Array(length).fill(fill);

export const item = (seq, more = {}) => ({
  seq,
  entry: `{"seq":${seq}}`,
  pin: 'p',
  nodes: [],
  nonce: bytes(8, 1),
  ...more,
});
