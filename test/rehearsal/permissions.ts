import { ACCOUNT, REGION } from './moto.ts';

/** IAM's part, which moto does not play: whether a role allows a request. What it cannot judge, it refuses. */

const arn = (service, resource) => `arn:aws:${service}:${REGION}:${ACCOUNT}:${resource}`;

const SERVICES = {
  DynamoDB_20120810: {
    service: 'dynamodb',
    resourcesOf: ({ TableName, IndexName, RequestItems }) =>
      (TableName ? [TableName] : Object.keys(RequestItems ?? {})).map((table) =>
        arn('dynamodb', `table/${table}${IndexName ? `/index/${IndexName}` : ''}`),
      ),
  },
  AmazonSQS: {
    service: 'sqs',
    resourcesOf: ({ QueueUrl }) => (QueueUrl ? [arn('sqs', QueueUrl.split('/').at(-1))] : []),
  },
  secretsmanager: { service: 'secretsmanager', resourcesOf: ({ SecretId }) => (SecretId ? [SecretId] : []) },
};

/** The action and resources of a request, from its `X-Amz-Target` header and its body. */
export function needsOf(target, input) {
  const [prefix, operation] = String(target).split('.');
  const known = SERVICES[prefix];
  return { action: `${known?.service ?? prefix}:${operation}`, resources: known?.resourcesOf(input) ?? [] };
}

function matches(patterns, text, flags) {
  const source = (pattern) =>
    pattern
      .replace(/[.+^${}()|[\]\\]/g, '\\$&')
      .replaceAll('*', '.*')
      .replaceAll('?', '.');
  return [patterns].flat().some((pattern) => new RegExp(`^${source(pattern)}$`, flags).test(text));
}

export function allows(statements, { action, resources }) {
  for (const { Sid, Effect, Action, Resource, ...rest } of statements) {
    const [unknown] = Object.keys(rest);
    if (unknown) throw new Error(`A role has a statement with ${unknown}, which the rehearsal cannot judge.`);
  }
  const effectsOn = (resource) =>
    statements
      .filter(({ Action, Resource }) => matches(Action, action, 'i') && matches(Resource, resource))
      .map(({ Effect }) => Effect);
  const allowed = (effects) => effects.includes('Allow') && !effects.includes('Deny');
  return resources.length > 0 && resources.map(effectsOn).every(allowed);
}
