import { describe, expect, it } from 'vitest';
import { post } from '../../src/webhooks/post.ts';
import { startReceiver } from '../support/receiver.ts';

// Every address here is the test's own receiver, so even a broken guard would reach nothing else.

const toLoopback = (_, { all }, done) =>
  setImmediate(() => (all ? done(null, [{ address: '127.0.0.1', family: 4 }]) : done(null, '127.0.0.1', 4)));
const guarded = { allowPrivateWebhooks: false, lookup: toLoopback };
const open = { allowPrivateWebhooks: true, lookup: toLoopback };
const postTo = (network, url) => post(network, new URL(url), {}, '{}');

describe('the address guard', () => {
  it.each(['127.0.0.1', '[::ffff:127.0.0.1]', 'bot.example'])('makes no connection to loopback as %s', async (host) => {
    const receiver = await startReceiver();

    expect(await postTo(guarded, `https://${host}:${receiver.port}/`)).toEqual({ error: 'The address is not public.' });

    expect(receiver.connections).toBe(0);
  });

  it('makes no connection without TLS', async () => {
    const receiver = await startReceiver();

    expect(await postTo(guarded, receiver.url)).toEqual({ error: 'Only https is allowed.' });

    expect(receiver.connections).toBe(0);
  });

  it('lets the same name through when it is turned off', async () => {
    const receiver = await startReceiver();

    expect(await postTo(open, `https://bot.example:${receiver.port}/`)).toEqual({ error: 'The TLS handshake failed.' });

    expect(receiver.connections).toBe(1);
  });
});

describe('a request', () => {
  it('goes by the status when the body never ends', async () => {
    const receiver = await startReceiver((_, response) => void response.writeHead(200).write('.'));

    expect(await postTo(open, receiver.url)).toMatchObject({ status: 200, body: '' });
  });

  it('keeps nothing of a large body', async () => {
    const receiver = await startReceiver(() => [200, {}, 'x'.repeat(5_000_000)]);

    expect(await postTo(open, receiver.url)).toMatchObject({ status: 200, body: '' });
  });

  it.each([
    ['', 'The connection closed before an answer.'],
    ['SSH-2.0-internal-host\r\n', 'The answer was not HTTP.'],
  ])('that is answered with %j fails in our own words', async (answer, error) => {
    const receiver = await startReceiver((_, response) => void response.socket.end(answer));

    expect(await postTo(open, receiver.url)).toEqual({ error });
  });

  it('tells of a name that is not found', async () => {
    const lookup = (_host, _options, done) => setImmediate(done, Object.assign(new Error(), { code: 'ENOTFOUND' }));

    expect(await postTo({ ...guarded, lookup }, 'https://bot.example/')).toEqual({
      error: 'The host name was not found.',
    });
  });

  it('sends the URL’s user and password as Basic authentication', async () => {
    const receiver = await startReceiver();

    await postTo(open, receiver.url.replace('//', '//bot:p%40ss@'));

    expect(receiver.requests[0].headers.authorization).toBe(`Basic ${btoa('bot:p@ss')}`);
  });
});
