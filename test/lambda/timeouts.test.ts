import { once } from 'node:events';
import { createServer } from 'node:http';
import { DynamoDBClient, ListTablesCommand } from '@aws-sdk/client-dynamodb';
import { expect, it, onTestFinished } from 'vitest';
import { CLIENT_CONFIG, impatient } from '../../src/lambda/timeouts.ts';

const BODY = '{"TableNames":["ledger"]}';
const answer = (response) => response.end(BODY);

/** Calls a server that treats each attempt in its own way. `open` counts the earlier ones that it is still holding. */
async function callThrough(...ways) {
  const responses = [];
  const server = createServer((_, response) => ways[responses.push(response) - 1](response));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const client = new DynamoDBClient({
    ...CLIENT_CONFIG,
    endpoint: `http://127.0.0.1:${server.address().port}`,
    region: 'us-east-1',
    credentials: { accessKeyId: 'test', secretAccessKey: 'test' },
    defaultsMode: 'standard',
  });
  onTestFinished(() => void server.close().closeAllConnections());
  const { TableNames } = await impatient(client).send(new ListTablesCommand({}));
  return { TableNames, open: responses.slice(0, -1).filter(({ destroyed }) => !destroyed).length };
}

it('tries again, before the connection’s own time is up, after a stall before an answer and one within it', async () => {
  const halfway = (response) => response.writeHead(200, { 'content-length': BODY.length }).write(BODY.slice(0, 9));

  expect(await callThrough(() => {}, halfway, answer)).toEqual({ TableNames: ['ledger'], open: 2 });
});

it('still gets its answer from a service that is slow every time', async () => {
  const slow = (response) => setTimeout(answer, 1000, response);

  expect((await callThrough(slow, slow, slow)).TableNames).toEqual(['ledger']);
});
