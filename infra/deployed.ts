import {
  CloudFormationClient,
  DescribeStacksCommand,
  GetTemplateCommand,
  type Stack,
} from '@aws-sdk/client-cloudformation';
import { SetupError } from '../src/local/setup-error.ts';
import type { Values } from './settings.ts';

/** What a stack was last deployed with. It is read from the stack itself, so that every checkout knows the same. */

export interface Template {
  readonly Resources: Readonly<Record<string, { readonly Type: string; readonly Properties?: unknown }>>;
}

const VARIABLES = 'Environment.Variables';

/** Where each setting shows in a template: a type of resource, and a path in its properties. `stopped` is never kept. */
const PLACES = {
  alarmEmail: ['SNS::Subscription', 'Endpoint'],
  domainName: ['ApiGatewayV2::DomainName', 'DomainName'],
  certificateArn: ['ApiGatewayV2::DomainName', 'DomainNameConfigurations.0.CertificateArn'],
  hostedZoneId: ['Route53::RecordSet', 'HostedZoneId'],
  discordPublicKey: ['Lambda::Function', `${VARIABLES}.LEDGER_DISCORD_PUBLIC_KEY`],
  commandsPerMinute: ['Lambda::Function', `${VARIABLES}.LEDGER_COMMANDS_PER_MINUTE`],
  requestsPerSecond: ['ApiGatewayV2::Stage', 'DefaultRouteSettings.ThrottlingRateLimit'],
  requestBurst: ['ApiGatewayV2::Stage', 'DefaultRouteSettings.ThrottlingBurstLimit'],
  workerConcurrency: ['Lambda::EventSourceMapping', 'ScalingConfig.MaximumConcurrency'],
  logRetentionDays: ['Logs::LogGroup', 'RetentionInDays'],
} as const;

const at = (value: unknown, path: string): unknown =>
  path.split('.').reduce((inner, key) => (inner as Values | undefined)?.[key], value);

/** An object in a setting's place refers to something that the stack made for itself, such as a certificate. */
export function settingsIn({ Resources }: Template): Values {
  const found = Object.entries(PLACES).flatMap(([name, [type, path]]) =>
    Object.values(Resources)
      .filter(({ Type }) => Type === `AWS::${type}`)
      .map(({ Properties }) => [name, at(Properties, path)])
      .filter(([, value]) => value !== undefined && typeof value !== 'object'),
  );
  return Object.fromEntries(found);
}

const isAbsent = (error: Error): boolean => error.name === 'ValidationError' && /does not exist/.test(error.message);

async function readTemplate(client: CloudFormationClient, name: string, account: string): Promise<string | undefined> {
  const first = async (StackName?: string): Promise<Stack | undefined> =>
    (await client.send(new DescribeStacksCommand({ StackName }))).Stacks?.[0];
  const ours = await first(name).catch((error: Error) => (isAbsent(error) ? undefined : Promise.reject(error)));
  // The CDK does not tell its app of `--profile`, so we may be looking at another account. A stack's id says which, and
  // an account that can be deployed to has at least the CDK's own stack.
  if ((ours ?? (await first()))?.StackId?.split(':')[4] !== account) {
    throw new Error(`No stack of account ${account} is in sight. Use AWS_PROFILE, not --profile, and bootstrap first`);
  }
  // A stack in review has had nothing deployed to it.
  if (!ours || ours.StackStatus === 'REVIEW_IN_PROGRESS') return undefined;
  return (await client.send(new GetTemplateCommand({ StackName: name }))).TemplateBody;
}

/** None if there is no such stack. If that cannot be told, it throws: to go on might take a domain down. */
export async function deployedSettings(name: string, account: string, region: string | undefined): Promise<Values> {
  const client = new CloudFormationClient({ region });
  try {
    const template = await readTemplate(client, name, account);
    return template ? settingsIn(JSON.parse(template)) : {};
  } catch (error) {
    const { message, name: kind } = error as Error;
    const instead = 'To deploy with only the settings that you give, add -c forget=all.';
    throw new SetupError(`Cannot read the settings that ${name} has now. ${message || kind}. ${instead}`);
  } finally {
    client.destroy();
  }
}
