import { setImmediate } from 'node:timers/promises';

/** A roll takes some five turns of the event loop, and may wait this long in each. */
const SLICE_MS = 4;

let lastInLine: Promise<void> = Promise.resolve();

/**
 * For long work: await what this gives before each step. Once the work has had its slice it goes to the back of a line
 * that moves by one in each turn of the event loop, so other requests wait no longer for many such works than for one.
 */
export function pacer(): () => Promise<void> | undefined {
  let end = performance.now() + SLICE_MS;
  return () => {
    if (performance.now() < end) return undefined;
    lastInLine = lastInLine.then(() => setImmediate());
    return lastInLine.then(() => {
      end = performance.now() + SLICE_MS;
    });
  };
}

/** `items.map(each)`, at that pace. */
export async function pacedMap<T, R>(items: readonly T[], each: (item: T) => R): Promise<R[]> {
  const pace = pacer();
  const results: R[] = [];
  for (const item of items) {
    await pace();
    results.push(each(item));
  }
  return results;
}
