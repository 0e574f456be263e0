import { Webhook } from 'standardwebhooks';
import { describe, expect, it } from 'vitest';
import { collect } from '../../src/store/pages.ts';
import { holdNext, hookedGame, queuedGame, startReceiver } from '../support/receiver.ts';
import { testDatabase } from '../support/service.ts';

const database = await testDatabase();

const hooked = (answer) => hookedGame(database, answer);
const keyed = (key, body) => ({ headers: { 'Idempotency-Key': key }, body });

describe('managing webhooks', () => {
  it('is not for players, the public or another game', async () => {
    const { game, hooks, hook, receiver } = await hooked();
    const other = await queuedGame(database);
    const one = `/${hook.id}`;
    const ofOne = [
      ['GET', one],
      ['DELETE', one],
      ['GET', `${one}/attempts`],
      ...['ping', 'change', 'rotate', 'resume', 'resend'].map((action) => ['POST', `${one}/${action}`]),
    ];

    for (const [method, path] of [['GET', ''], ['POST', ''], ...ofOne]) {
      expect((await hooks.call(method, path, { token: undefined })).status).toBe(401);
      expect((await hooks.call(method, path, { token: other.gm.token })).status).toBe(401);
      expect((await hooks.call(method, path, { token: game.seats.Ana.token })).body.code).toBe('gm-only');
    }
    for (const [method, path] of ofOne) {
      expect((await other.hooks.call(method, path)).body.code).toBe('webhook-not-found');
    }
    expect(receiver.connections).toBe(0);
  });

  it('shows a secret and a Discord token once, and stores neither in the clear', async () => {
    const { game, hooks, receiver } = await hooked();
    const added = await hooks.call('POST', '', { body: { url: `${receiver.url}/the-token`, format: ' Discord' } });
    const rotated = await hooks.act(added.body, 'rotate');
    await hooks.act(added.body, 'ping');

    const seen = JSON.stringify([
      (await hooks.call('GET', '')).body,
      await hooks.attempts(added.body),
      await collect(database.store.ops.list(game.id)),
      game.logged,
    ]);

    expect(added.status).toBe(201);
    expect(added.headers.get('location')).toBe(`${game.path}/webhooks/${added.body.id}`);
    expect(added.body.secret).toMatch(/^whsec_[\w+/]{43}=$/);
    expect(seen).toContain(added.body.id);
    for (const secret of ['the-token', added.body.secret.slice(6), rotated.secret.slice(6)]) {
      expect(seen).not.toContain(secret);
    }
  });

  it('keeps to ten under concurrent adds, and frees a place on delete', async () => {
    const { hooks, hook, receiver } = await hooked();

    const added = await Promise.all(Array.from({ length: 14 }, () => hooks.add(receiver.url)));

    expect(added.filter(({ code }) => code === 'limit-reached')).toHaveLength(5);
    const listed = (await hooks.call('GET', '')).body.webhooks.map(({ id }) => id);
    expect(listed.toSorted()).toEqual([hook, ...added].flatMap(({ id }) => id ?? []).toSorted());
    await hooks.call('DELETE', `/${hook.id}`);
    expect(await hooks.add(receiver.url)).toMatchObject({ status: 'active' });
  });

  it('adds once for one idempotency key, and refuses the key with another body', async () => {
    const { hooks, receiver } = await hooked();
    const add = (url) => hooks.call('POST', '', keyed('k', { url }));

    const answers = await Promise.all([1, 2, 3].map(() => add(receiver.url)));

    expect(answers.map(({ body }) => body)).toEqual(Array(3).fill(answers[0].body));
    expect(answers.filter(({ headers }) => headers.has('idempotent-replayed'))).toHaveLength(2);
    expect((await hooks.call('GET', '')).body.webhooks).toHaveLength(2);
    expect((await add(`${receiver.url}/2`)).body.code).toBe('idempotency-key-reused');
  });

  it('rotates, pings and resends once for one key', async () => {
    const { game, hooks, hook, receiver } = await hooked();
    const all = async () => {
      const rotated = await hooks.call('POST', `/${hook.id}/rotate`, keyed('a'));
      const pinged = await hooks.call('POST', `/${hook.id}/ping`, keyed('b'));
      await hooks.call('POST', `/${hook.id}/resend`, keyed('c', { from: 1 }));
      await game.work();
      return [rotated.body.secret, pinged.body];
    };

    expect(await all()).toEqual(await all());

    expect(receiver.seqs()).toEqual([undefined, 1, 2]);
  });

  it('pings with a signed message, and reports a failure without pausing', async () => {
    const { game, hooks, hook, receiver } = await hooked(() => 410);

    const attempt = await hooks.act(hook, 'ping');

    const [{ raw, headers }] = receiver.requests;
    expect(new Webhook(hook.secret).verify(raw, headers)).toMatchObject({
      type: 'ledger.ping',
      data: { game: game.id },
    });
    expect(attempt).toMatchObject({ ok: false, status: 410 });
    expect(await hooks.get(hook)).toMatchObject({ status: 'active', lastAttempt: attempt });
  });

  it('skips an entry that the receiver refuses, by resending from the next', async () => {
    const { game, hooks, hook, receiver } = await hooked(({ seq }) => (seq === 3 ? 400 : 200));
    await game.roll(2);
    await game.work();

    await hooks.act(hook, 'resend', { from: 4 });

    expect(await game.work()).toEqual([]);
    expect(receiver.seqs()).toEqual([3, 4]);
  });

  it('can ask for the entries that only the server makes', async () => {
    const { hooks, receiver } = await hooked();

    expect((await hooks.add(receiver.url, { types: ['Open foe'] })).types).toEqual(['open-foe']);
  });

  it('names the field at fault', async () => {
    const { hooks, hook, receiver } = await hooked();
    const { url } = receiver;
    const strict = await queuedGame(database, { allowPrivateWebhooks: false });

    expect((await hooks.add()).detail).toBe('url: is required');
    expect((await hooks.add(url, { types: ['casts'] })).detail).toMatch(/^types: .* Nearest: cast/);
    expect((await hooks.add(url, { events: [] })).detail).toBe('events: is not a known field');
    expect((await hooks.act(hook, 'resend', { from: 4 })).detail).toMatch(/^from: must be at most 3/);
    expect((await hooks.act(hook, 'resume', { from: 1 })).detail).toBe('from: is not a known field');
    expect((await hooks.act(hook, 'change', {})).detail).toMatch(/^url: is required/);
    expect((await hooks.act(hook, 'change', { url: 'ftp://a' })).detail).toMatch(/^url: must start with https/);
    expect((await strict.hooks.add(url)).detail).toMatch(/^url: must start with https/);
  });
});

describe('changing a webhook', () => {
  it('keeps its place and its secret, and ends a pause', async () => {
    const { game, hooks, hook } = await hooked(() => 410);
    const moved = await startReceiver();
    await game.roll(2);
    await game.work();

    expect(await hooks.act(hook, 'change', { url: moved.url })).toMatchObject({ url: moved.url, status: 'active' });
    await game.work();

    const verified = moved.requests.map(({ raw, headers }) => new Webhook(hook.secret).verify(raw, headers));
    expect(verified.map(({ data }) => data.entry.seq)).toEqual([3, 4]);
    expect(JSON.stringify(await collect(database.store.ops.list(game.id)))).not.toContain(moved.url);
  });

  it('is not undone by a late answer from the old URL', async () => {
    const { game, hooks, hook, receiver } = await hooked();
    const moved = await startReceiver();
    const held = holdNext(receiver);
    await game.roll();
    const working = game.work();
    await held.arrived();

    await hooks.act(hook, 'change', { url: moved.url });
    held.release(410);
    await working;
    await game.work();

    expect(moved.seqs()).toEqual([3]);
  });

  it('leaves what is not named, and changes the format with a move to Discord or back', async () => {
    const { hooks, hook, receiver } = await hooked();
    const change = (body) => hooks.act(hook, 'change', body);

    expect(await change({ acceptRedirects: true })).toMatchObject({ url: receiver.url, acceptRedirects: true });
    // No job is run here, so nothing is sent to it.
    const discord = await change({ url: 'https://discord.com/api/webhooks/1/the-token' });
    expect(discord).toMatchObject({ url: 'https://discord.com/api/webhooks/1/…', format: 'discord' });
    expect(await change({ url: receiver.url })).toMatchObject({ format: 'standard', acceptRedirects: true });
  });
});
