import { setImmediate } from 'node:timers/promises';
import { expect, it } from 'vitest';
import { createLane } from '../../../src/http/limits/lane.ts';

/** Room for four requests, of which a caller may have two. `entered` lists the callers that have been let in. */
function laneOfFour(waitMs = 60_000) {
  const lane = createLane({ each: 10, total: 40, waitMs });
  const [entered, places] = [[], []];
  const send = async (callers) => {
    for (const caller of callers) lane.enter(caller).then((place) => entered.push(caller) && places.push(place));
    await setImmediate();
    return entered.join('');
  };
  return { lane, places, send };
}

it('gives no caller more than half, and lets in those who wait as room is made', async () => {
  const { places, send } = laneOfFour();

  expect(await send('aaabbc')).toBe('aabb');
  places[2].hold(0);
  expect(await send('')).toBe('aabbc');
  places[0].hold(0);
  expect(await send('')).toBe('aabbca');
});

it('counts an answer at its size until it is gone, and never after', async () => {
  const { places, send } = laneOfFour();
  await send('a');

  places[0].hold(15);
  expect(await send('a')).toBe('a');
  places[0].hold(0);
  places[0].hold(15);
  expect(await send('a')).toBe('aaa');
});

it('answers 503 to one whose turn does not come, and 429 to a caller with too many waiting', async () => {
  const { lane, send } = laneOfFour(20);
  await send('aa');

  const results = await Promise.allSettled(Array.from({ length: 257 }, () => lane.enter('a')));

  expect(results.map(({ reason }) => reason.status)).toEqual([...Array(256).fill(503), 429]);
  expect(await send('bb')).toBe('aabb');
});
