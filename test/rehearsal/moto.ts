import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { createInterface } from 'node:readline';
import { describe } from 'vitest';

/** moto stands in for DynamoDB, its streams, SQS, Secrets Manager and CloudFormation's outputs. */

export const REGION = 'us-east-1';
export const ACCOUNT = '123456789012';

const executable =
  process.env.LEDGER_MOTO_SERVER ||
  (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((folder) => ['moto_server', 'moto_server.exe'].map((name) => join(folder, name)))
    .find(existsSync);

const NO_MOTO =
  'no moto_server on PATH. Install it (conda install -c conda-forge moto), or set LEDGER_MOTO_SERVER to its path.';

/** `describe`, for tests that need moto. Without it they are skipped, or fail if LEDGER_REQUIRE_TOOLS is 1. */
export function describeWithMoto(name, tests) {
  if (executable) return describe(name, { timeout: 300_000 }, tests);
  if (process.env.LEDGER_REQUIRE_TOOLS === '1') throw new Error(`Cannot run "${name}": ${NO_MOTO}`);
  process.stderr.write(`Skipped "${name}": ${NO_MOTO}\n`);
  return describe.skip(name, tests);
}

/** An environment in which an SDK reaches `endpoint` alone, and reads nothing of the user's own AWS settings. */
export const awsEnvironment = (endpoint) => ({
  AWS_ENDPOINT_URL: endpoint,
  AWS_REGION: REGION,
  AWS_ACCESS_KEY_ID: 'rehearsal',
  AWS_SECRET_ACCESS_KEY: 'rehearsal',
  AWS_CONFIG_FILE: join(import.meta.dirname, 'no-such-file'),
  AWS_SHARED_CREDENTIALS_FILE: join(import.meta.dirname, 'no-such-file'),
  AWS_EC2_METADATA_DISABLED: 'true',
  AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED: 'true',
});

/** For each service: the name that requests are signed with, and the prefix of its operations. */
const SERVICES = {
  dynamodb: ['dynamodb', 'DynamoDB_20120810'],
  streams: ['dynamodb', 'DynamoDBStreams_20120810'],
  sqs: ['sqs', 'AmazonSQS'],
  secrets: ['secretsmanager', 'secretsmanager'],
};

/** moto checks no signature, but finds the service and region in it. */
const signedFor = (service) =>
  `AWS4-HMAC-SHA256 Credential=rehearsal/20260101/${REGION}/${service}/aws4_request, SignedHeaders=host, Signature=0`;

function addressOf(child) {
  const said = [];
  return new Promise((resolve, reject) => {
    child.on('error', (error) => reject(new Error(`${executable} does not start: ${error.message}`)));
    child.on('exit', () => reject(new Error(`${executable} ended:\n${said.join('\n')}`)));
    createInterface(child.stderr).on('line', (line) => {
      if (said.length < 50) said.push(line);
      const url = /Running on (http:\/\/127\.0\.0\.1:\d+)/.exec(line)?.[1];
      if (url) resolve(url);
    });
  });
}

export async function startMoto() {
  const child = spawn(executable, ['--host', '127.0.0.1', '--port', '0'], {
    stdio: ['ignore', 'ignore', 'pipe'],
    env: { ...process.env, AWS_EC2_METADATA_DISABLED: 'true', MOTO_ACCOUNT_ID: ACCOUNT },
  });
  const url = await addressOf(child);

  // moto checks a condition and writes in two steps, so it gets one request at a time.
  let last = Promise.resolve();
  const post = (headers, body) => {
    const answered = last.then(async () => {
      const response = await fetch(url, { method: 'POST', headers, body });
      return { status: response.status, headers: response.headers, text: await response.text() };
    });
    last = answered.catch(() => {});
    return answered;
  };

  const succeed = async (service, headers, body) => {
    const { status, text } = await post({ authorization: signedFor(service), ...headers }, body);
    if (status !== 200) throw new Error(`moto answered ${status}: ${text}`);
    return text;
  };

  return {
    url,
    post,
    /** A call with every permission, as the operator or as AWS itself. */
    async call(service, operation, input) {
      const [name, prefix] = SERVICES[service];
      const headers = { 'content-type': 'application/x-amz-json-1.0', 'x-amz-target': `${prefix}.${operation}` };
      return JSON.parse((await succeed(name, headers, JSON.stringify(input))) || '{}');
    },
    createStack: (StackName, template) =>
      succeed(
        'cloudformation',
        {},
        new URLSearchParams({
          Action: 'CreateStack',
          Version: '2010-05-15',
          StackName,
          TemplateBody: JSON.stringify(template),
        }),
      ),
    async stop() {
      if (child.kill()) await once(child, 'exit');
    },
  };
}
