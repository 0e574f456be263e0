import { expect, it } from 'vitest';
import { subscribe } from '../receiver.ts';

const ROLL = { type: 'roll', dice: '3d1000' };

export function safeguards(cloud) {
  it('refuses and notes a call that a function’s role does not allow', async () => {
    const game = await cloud.newGame();
    const readOnly = (role) =>
      role.map((statement) => ({ ...statement, Action: [statement.Action].flat().filter((one) => !/Put/.test(one)) }));
    const api = await cloud.startApi({ narrow: readOnly });
    const before = cloud.calls.length;

    const sending = api.operator.game(game.id, game.token).send(ROLL);

    await expect(sending).rejects.toMatchObject({ status: 503 });
    const refused = cloud.calls.slice(before).filter(({ allowed }) => !allowed);
    expect(refused).toMatchObject([{ action: 'dynamodb:PutItem', input: { TableName: cloud.outputs.LedgerTable } }]);
    expect((await game.state()).seq).toBe(0);
    refused[0].expected = true;
    cloud.secrets.push(JSON.parse(refused[0].input.Item.entry.S).roll.proof);
  });

  it('makes a roll once, and answers, when the answer to its put never comes', async () => {
    const game = await cloud.newGame();
    cloud.outage.stalls = ({ action, status, input }) =>
      action === 'dynamodb:PutItem' && status === 200 && input.TableName === cloud.outputs.LedgerTable;

    const { entry } = await game.send(ROLL).finally(() => Object.assign(cloud.outage, { stalls: () => false }));

    expect([entry.seq, (await game.state()).seq]).toEqual([1, 1]);
  });

  it('takes no webhook to a private address with the template’s own variables', async () => {
    const game = await cloud.newGame();
    const { url } = await subscribe(cloud, game);
    const api = await cloud.startApi();

    const response = await api.fetch(`/v1/games/${game.id}/webhooks`, {
      method: 'POST',
      headers: { Authorization: `Bearer ${game.token}` },
      body: JSON.stringify({ url }),
    });

    expect(response.status).toBe(422);
  });

  it('answers 503 while its keys cannot be read, and serves once they can', async () => {
    const api = await cloud.startApi();
    cloud.outage.covers = ({ action }) => action.startsWith('secretsmanager:');

    await expect(api.operator.listGames()).rejects.toMatchObject({ status: 503 });
    cloud.outage.covers = () => false;

    expect((await api.operator.listGames()).games).not.toEqual([]);
  });

  it('takes up a new operator key within five minutes, and plays on if it cannot look', async () => {
    const game = await cloud.newGame();
    const replace = (SecretString) =>
      cloud.moto.call('secrets', 'PutSecretValue', { SecretId: cloud.outputs.OperatorKeySecret, SecretString });
    const statusWith = async (key) =>
      (await cloud.api.fetch('/v1/games', { headers: { Authorization: `Bearer ${key}` } })).status;
    cloud.secrets.push('aSecondOperatorKey');

    await replace('aSecondOperatorKey\r\n');
    cloud.clock.aheadMs += 5 * 60_000;
    expect([await statusWith(cloud.keys.operator), await statusWith('aSecondOperatorKey')]).toEqual([401, 200]);

    await replace(cloud.keys.operator);
    cloud.outage.covers = ({ action }) => action.startsWith('secretsmanager:');
    cloud.clock.aheadMs += 5 * 60_000;
    expect((await game.send(ROLL)).entry.seq).toBe(1);
    cloud.clock.aheadMs += 5 * 60_000;
  });

  it('answers 503 and touches no table when it is stopped', async () => {
    const api = await cloud.startApi({ variables: { LEDGER_STOPPED: 'true' } });
    const before = cloud.calls.length;

    await expect(api.operator.listGames()).rejects.toMatchObject({ status: 503, code: 'service-stopped' });

    expect(cloud.calls.slice(before)).toEqual([]);
  });

  it('logs no token, key, game id, secret roll or die of a lost race', async () => {
    const game = await cloud.newGame();
    const rival = (await cloud.startApi()).operator.game(game.id, game.token);
    const before = cloud.calls.length;
    await rival.send({ type: 'secret-roll', dice: '3d1000', label: 'the hidden stair' });
    // The first process still has the game as it was, so it rolls for a place that is taken.
    await game.send(ROLL);
    const lost = cloud.calls.slice(before).find(({ status }) => status === 400).input.Item;
    cloud.outage.covers = ({ action }) => action === 'dynamodb:PutItem';
    await expect(game.send({ type: 'secret-roll', dice: '3d1000', label: 'the hidden stair' })).rejects.toThrow();
    await expect(game.send(ROLL)).rejects.toThrow();
    const failed = cloud.calls.at(-1).input.Item;
    cloud.outage.covers = () => false;
    const { events } = (await game.send({ type: 'reveal', entry: 1 })).entry;
    await cloud.settle();

    const rolls = [...[lost, failed].map(({ entry }) => JSON.parse(entry.S).roll), events[0]];
    const ofRolls = rolls.flatMap(({ proof, dice }) => [proof, JSON.stringify(dice)]);
    const secrets = [...cloud.secrets, ...ofRolls, lost.pin.S, failed.pin.S, 'the hidden stair'];
    const log = cloud.logs.join('\n');
    for (const secret of secrets) expect(secret).toMatch(/.{8}/);
    expect(secrets.filter((secret) => log.includes(secret))).toEqual([]);
    expect(log).toContain('request failed');
    expect(cloud.logs.filter((line) => !/^\{"(level|_aws)":.*\}$/.test(line))).toEqual([]);
  });
}
