import { describe, expect, it } from 'vitest';
import { createClient } from '../../../src/client/client.ts';
import { playSample } from '../../../src/client/sample.ts';
import { diceOf } from '../../../src/core/proof/entry.ts';
import { RULESETS } from '../../../src/core/rulesets/registry.ts';
import { luckView } from '../../../src/jobs/luck/view.ts';
import { newGame, OPERATOR_KEY, PUBLIC_URL, startService, testDatabase } from '../../support/service.ts';

const service = startService(await testDatabase());

const luckOf = async (id, token) =>
  luckView.parse((await service.request('GET', `/v1/games/${id}/luck`, { token })).body);
const diceBySeat = ({ seats }) => Object.fromEntries(seats.map(({ name, diceRolled }) => [name, diceRolled]));

describe('GET luck', () => {
  it('shows a roll at once, beside what was expected of it', async () => {
    const { id, seats } = await newGame(service);
    const { entry } = await seats.Ana.send({ type: 'roll', dice: '2d6' });
    const faces = diceOf(entry).map(([, face]) => face);

    const ana = (await luckOf(id)).seats[1];

    expect([ana.name, ana.rolls, ana.verdict]).toEqual(['Ana', 1, 'too-few']);
    expect(ana.dice[0].faces.map(({ seen, expected }) => [seen, expected])).toEqual(
      [1, 2, 3, 4, 5, 6].map((face) => [faces.filter((rolled) => rolled === face).length, 0.333]),
    );
    const { outcomes } = ana.results[0];
    expect(outcomes.filter(({ seen }) => seen).map(({ outcome }) => outcome)).toEqual([`${faces[0] + faces[1]}`]);
    expect(outcomes.find(({ outcome }) => outcome === '7').expected).toBe(0.167);
  });

  it('credits a roll that the GM sent to the caster’s player, and keeps it when it is voided', async () => {
    const { id, gm } = await newGame(service);
    await gm.send({ type: 'add-caster', name: 'Mira', seat: 'Bo', sheet: {} });
    const { entry } = await gm.send({ type: 'roll', dice: '3d6', caster: 'Mira' });
    await gm.send({ type: 'void', entry: entry.seq });

    expect(diceBySeat(await luckOf(id))).toEqual({ GM: 0, Ana: 0, Bo: 3 });
  });

  it('counts a secret roll for nobody until it is revealed, and then for its roller', async () => {
    const { id, gm, seats } = await newGame(service);
    const before = await luckOf(id);
    const { entry } = await seats.Ana.send({ type: 'secret-roll', dice: '4d12' });
    expect(await luckOf(id, gm.token)).toEqual({ ...before, seq: entry.seq });

    await gm.send({ type: 'reveal', entry: entry.seq });

    expect(diceBySeat(await luckOf(id))).toEqual({ GM: 0, Ana: 4, Bo: 0 });
  });

  it('hides a private game from all but its seats', async () => {
    const { path, seats } = await newGame(service, 'spirit', { visibility: 'private' });
    expect((await service.request('GET', `${path}/luck`)).status).toBe(404);
    expect((await service.request('GET', `${path}/luck`, { token: seats.Ana.token })).status).toBe(200);
  });

  it.each(RULESETS)(
    'counts every die of the $id sample once, and expects as many outcomes as it saw',
    async (rules) => {
      const fetch = (url, init) => service.app.request(url, init);
      const { gm, receipts } = await playSample(createClient({ url: PUBLIC_URL, token: OPERATOR_KEY, fetch }), rules);
      const drawn = receipts.flatMap(({ entry }) => diceOf(entry)).filter(([sides]) => sides > 1);

      const { table, seats } = await luckOf(gm.id);

      expect(table.diceRolled).toBe(drawn.length);
      expect(seats.reduce((all, { diceRolled }) => all + diceRolled, 0)).toBe(drawn.length);
      expect(table.results).not.toEqual([]);
      for (const { count, outcomes } of table.results) {
        expect(outcomes.reduce((all, { expected }) => all + expected, 0)).toBeCloseTo(count, 1);
      }
    },
  );
});
