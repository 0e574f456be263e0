import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { PUBLIC_KEY } from '../support/discord.ts';
import { deploy } from './cloud.ts';
import { describeWithMoto } from './moto.ts';
import { costs } from './scenes/costs.ts';
import { games } from './scenes/games.ts';
import { jobs } from './scenes/jobs.ts';
import { operating } from './scenes/operating.ts';
import { safeguards } from './scenes/safeguards.ts';
import { web } from './scenes/web.ts';

// One deployment serves every scene, since synthesising and starting it take longer than any of them.
describeWithMoto('the synthesised stack, rehearsed against moto', () => {
  const cloud = {};
  const cleanUp = [];
  let judged = 0;

  beforeAll(async () => Object.assign(cloud, await deploy({ discordPublicKey: PUBLIC_KEY }, cleanUp)), 300_000);

  afterEach(async () => {
    cloud.outage.covers = () => false;
    await cloud.settle();
    const calls = cloud.calls.slice(judged);
    judged = cloud.calls.length;
    const refused = calls.filter(({ allowed, expected }) => !allowed && !expected);
    expect(refused.map(({ by, action, resources }) => `${by} may not ${action} on ${resources}`)).toEqual([]);
  });

  afterAll(async () => {
    for (const undo of cleanUp.reverse()) await undo();
  });

  // The jobs move the clock on, and the safeguards read all that the others had logged.
  for (const scenes of [games, web, costs, operating, jobs, safeguards]) scenes(cloud);
});
