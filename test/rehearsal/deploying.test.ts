import { afterAll, beforeAll, expect, it, vi } from 'vitest';
import { settingsFor } from '../../infra/synthesise.ts';
import { ACCOUNT, awsEnvironment, describeWithMoto, REGION, startMoto } from './moto.ts';

const CDK = { CDK_DEFAULT_ACCOUNT: ACCOUNT, CDK_DEFAULT_REGION: REGION };
const ELSEWHERE = { ...CDK, CDK_DEFAULT_ACCOUNT: '999999999999' };

describeWithMoto('a deploy, against moto’s CloudFormation', () => {
  let moto = null;

  beforeAll(async () => {
    moto = await startMoto();
    for (const [name, value] of Object.entries(awsEnvironment(moto.url))) vi.stubEnv(name, value);
    vi.stubEnv('AWS_PROFILE', undefined);
    const Logs = { Type: 'AWS::Logs::LogGroup', Properties: { LogGroupName: 'logs', RetentionInDays: 7 } };
    await moto.createStack('casting-ledger-prod', { Resources: { Logs } });
  }, 120_000);

  afterAll(async () => {
    vi.unstubAllEnvs();
    await moto.stop();
  });

  it('keeps what its stage has, and takes nothing for a new stage', async () => {
    expect((await settingsFor({}, CDK)).logRetentionDays).toBe(7);
    expect((await settingsFor({ stage: 'dev' }, CDK)).logRetentionDays).toBe(30);
  });

  it.each(['prod', 'dev'])('of %s stops if it sees another account than the CDK does', async (stage) => {
    await expect(settingsFor({ stage }, ELSEWHERE)).rejects.toThrow(/AWS_PROFILE.*forget=all/);
  });

  it.each([{ forget: 'all' }, { 'aws:cdk:bundling-stacks': [] }])('needs no look with %j', async (context) => {
    expect((await settingsFor(context, ELSEWHERE)).logRetentionDays).toBe(30);
  });
});
