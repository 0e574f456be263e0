import { expect, it, onTestFinished, vi } from 'vitest';
import { discordTable, startDiscord } from '../../support/discord.ts';
import { testDatabase } from '../../support/service.ts';

const service = startDiscord(await testDatabase(), { commandsPerMinute: 600 });

it('a Discord user with no seat is stopped after 1,200 reads and refusals, and the table plays on', async () => {
  vi.useFakeTimers({ toFake: ['performance'] });
  onTestFinished(() => vi.useRealTimers());
  const { stranger, Ana } = await discordTable(service);
  const said = new Set();

  for (let made = 0; made < 600; made++) {
    said.add((await stranger.slash('replay', { entry: 1 })).text);
    said.add((await stranger.slash('roll', { dice: 'd6' })).text);
  }

  expect([...said]).toEqual([expect.stringContaining('Ana'), expect.stringContaining('no seat in')]);
  expect(await stranger.slash('replay', { entry: 1 })).toMatchObject({
    private: true,
    text: expect.stringContaining('Wait a moment'),
  });
  expect((await Ana.slash('roll', { dice: 'd6' })).private).toBe(false);
});
