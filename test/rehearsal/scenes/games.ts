import fc from 'fast-check';
import { expect, it } from 'vitest';
import { audit } from '../../../src/audit/audit.ts';
import { exportGame } from '../../../src/client/export.ts';
import { playSample } from '../../../src/client/sample.ts';
import { RULESETS } from '../../../src/core/rulesets/registry.ts';
import { rebuild } from '../../../src/jobs/views.ts';
import { collect } from '../../../src/store/pages.ts';

const viewsOf = async ({ views }, game) => (await collect(views.list(game))).map(({ tag, ...row }) => row);

export function games(cloud) {
  it.each(RULESETS)('plays the sample game of $id, and its export verifies', async (ruleset) => {
    const { gm, link, seats, receipts } = await playSample(cloud.api.operator, ruleset);
    cloud.secrets.push(gm.id, ...seats.map(({ token }) => token));

    const verdict = await audit(await exportGame(gm), { game: gm.id, links: receipts.map(({ link }) => link) });

    expect(verdict).toMatchObject({ verdict: 'verified', entries: receipts.length + 1 });
    expect(link).toBe(`${cloud.outputs.Url}/g/${gm.id}`);
  });

  it('ends with the views that a rebuild makes, when stream records come repeated and shuffled', async () => {
    const game = await cloud.newGame();
    const deliver = async (seed) => {
      const records = await cloud.stream.take();
      const twice = [...records, ...records];
      const [shuffled] = fc.sample(fc.shuffledSubarray(twice, { minLength: twice.length }), { seed, numRuns: 1 });
      for (let from = 0; from < shuffled.length; from += 7) await cloud.project(shuffled.slice(from, from + 7));
    };

    for (let seq = 1; seq <= 70; seq++) {
      await game.send({ type: 'roll', dice: 'd6' });
      if (seq % 35 === 0) await deliver(seq);
    }

    const projected = await viewsOf(cloud.store, game.id);
    expect(projected.map(({ name }) => name)).toEqual(['luck2', 'snapshot2#000031', 'snapshot2#000063']);
    const fresh = await cloud.startApi();
    expect(await fresh.operator.game(game.id, game.token).state()).toEqual(await game.state());
    const luck = async () => (await fresh.fetch(`/v1/games/${game.id}/luck`)).json();
    const counted = await luck();
    await rebuild(cloud.store, game.id);
    expect(await viewsOf(cloud.store, game.id)).toEqual(projected);
    expect(await luck()).toEqual(counted);
  });

  it('reports only the records of a game that it could not project, and takes them when they come again', async () => {
    const [sound, troubled] = [await cloud.newGame(), await cloud.newGame()];
    for (const game of [sound, troubled, sound]) await game.send({ type: 'roll', dice: 'd6' });
    const Records = await cloud.stream.take();
    const ofTroubled = Records.filter(({ dynamodb }) => dynamodb.Keys.game.S === troubled.id);
    cloud.outage.covers = ({ input }) => JSON.stringify(input).includes(troubled.id);

    const { batchItemFailures } = await cloud.projector.invoke({ Records });

    expect(batchItemFailures).toEqual(ofTroubled.map(({ dynamodb }) => ({ itemIdentifier: dynamodb.SequenceNumber })));
    expect(batchItemFailures).toHaveLength(2);
    cloud.outage.covers = () => false;
    expect(await cloud.projector.invoke({ Records: ofTroubled })).toEqual({ batchItemFailures: [] });
  });
}
