import { randomBytes } from 'node:crypto';
import { ACCOUNT, REGION } from './moto.ts';

/** CloudFormation's part: makes a template's tables, queues and secrets in moto, which cannot take it whole. */

const MAKERS = {
  async 'DynamoDB::Table'({ call }, TableName, { KeySchema, AttributeDefinitions, BillingMode, StreamSpecification }) {
    const { TableDescription } = await call('dynamodb', 'CreateTable', {
      TableName,
      KeySchema,
      AttributeDefinitions,
      BillingMode,
      StreamSpecification: StreamSpecification && { ...StreamSpecification, StreamEnabled: true },
    });
    return { Ref: TableName, Arn: TableDescription.TableArn, StreamArn: TableDescription.LatestStreamArn };
  },

  async 'SQS::Queue'({ call }, QueueName, { VisibilityTimeout = 30, RedrivePolicy }, resolve) {
    const Attributes = {
      VisibilityTimeout: String(VisibilityTimeout),
      RedrivePolicy: RedrivePolicy && JSON.stringify(resolve(RedrivePolicy)),
    };
    const { QueueUrl } = await call('sqs', 'CreateQueue', { QueueName, Attributes });
    return { Ref: QueueUrl, Arn: `arn:aws:sqs:${REGION}:${ACCOUNT}:${QueueName}` };
  },

  async 'SecretsManager::Secret'({ call }, Name, { GenerateSecretString: { PasswordLength } }) {
    const SecretString = randomBytes(200).toString('base64').replace(/\W/g, '').slice(0, PasswordLength);
    return { Ref: (await call('secrets', 'CreateSecret', { Name, SecretString })).ARN };
  },

  'Logs::LogGroup': (_, name) => ({ Arn: `arn:aws:logs:${REGION}:${ACCOUNT}:log-group:${name}:*` }),
  'SNS::Topic': (_, name) => ({ Ref: `arn:aws:sns:${REGION}:${ACCOUNT}:${name}` }),
  'ApiGatewayV2::Api': () => ({ ApiEndpoint: 'https://gateway.invalid' }),
  'ApiGatewayV2::DomainName': () => ({ RegionalDomainName: 'domain.invalid' }),
};

/** Gives the stack's outputs, and a function that fills in the references in any part of its template. */
export async function provision(moto, stack) {
  const made = {};

  const resolve = (value) => {
    if (Array.isArray(value)) return value.map(resolve);
    if (typeof value !== 'object' || value === null) return value;
    const [id, attribute] = value['Fn::GetAtt'] ?? [value.Ref, 'Ref'];
    if (id === undefined) return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, resolve(inner)]));
    if (made[id]?.[attribute] === undefined) throw new Error(`The rehearsal has no ${attribute} of ${id}.`);
    return made[id][attribute];
  };

  for (const [type, make] of Object.entries(MAKERS)) {
    for (const resource of stack.all(type)) {
      made[resource.id] = await make(moto, `${stack.name}-${resource.id}`, resource, resolve);
    }
  }

  const Outputs = resolve(stack.template.Outputs);
  await moto.createStack(stack.name, { Resources: { Placeholder: { Type: 'AWS::SNS::Topic' } }, Outputs });
  return { resolve, outputs: Object.fromEntries(Object.entries(Outputs).map(([name, { Value }]) => [name, Value])) };
}
