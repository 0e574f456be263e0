import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'vitest';
import { audit } from '../../../src/audit/audit.ts';
import { exportGame } from '../../../src/client/export.ts';
import { createApp } from '../../../src/http/app.ts';
import { rebuild } from '../../../src/jobs/views.ts';
import { openLedger } from '../../../src/ledger/ledger.ts';
import { PUBLIC_KEY } from '../../support/discord.ts';
import { seeded } from '../../support/random-game.ts';
import { playOnService } from '../../support/random-service.ts';
import { callers, testOptions } from '../../support/service.ts';

const EVERYTHING = { secrets: true, notes: true, disputes: true, voids: true, deadlines: true };
const HANG_MS = 60_000;

/** An app that runs no jobs, so it delivers nothing. A ping's look-up would be listed in `lookedUp`, and fail. */
export function quietApp(database) {
  const { options, logged } = testOptions(database, { discordPublicKey: PUBLIC_KEY });
  const ledger = openLedger(options);
  const lookedUp = [];
  const lookup = (name, _, done) => {
    lookedUp.push(name);
    done(new Error('No look-ups.'));
  };
  const services = { ...options, ledger, lookup, jobs: { send: async () => {} } };
  return { services, ledger, logged, lookedUp, ...callers(createApp(services)) };
}

async function inTime(work) {
  const answered = new AbortController();
  const late = sleep(HANG_MS, { status: 599, text: 'No answer.' }, answered);
  return Promise.race([work, late]).finally(() => answered.abort());
}

/** A game in mid-play, and the means to send it anything. What goes wrong is kept for `finish`. */
export async function openTarget({ database, receiver, count }, ruleset, seed) {
  const service = quietApp(database);
  const random = seeded(seed);
  const game = await playOnService(service, ruleset, seed, 30, EVERYTHING);
  const current = () => service.ledger.games.cached(game.id);
  const tokenOf = (seat) => current().keys.token(current().state.seats[seat - 1]);
  const faults = [];
  /** Endpoints that lead to our receiver. The fuzz keeps the random id of no other, so it can ping no other. */
  const hooks = [];

  const target = {
    id: game.id,
    path: game.path,
    services: service.services,
    random,
    hooks,
    faults,
    scene: (more) => ({ random, receiver, state: current().state, ...more }),
    tokenOf,

    /** `route` names what is being tried, for the tally. */
    async send(route, method, path, options = {}) {
      const answer = await inTime(service.request(method, path, options));
      const errors = service.logged.splice(0).filter(({ level }) => level === 'error');
      if (answer.status >= 500 || errors.length > 0) {
        const body = typeof options.body === 'string' ? options.body : JSON.stringify(options.body);
        const cause = errors[0]?.error?.stack ?? answer.text;
        faults.push(`${answer.status} for ${method} ${path.slice(0, 300)} ${body?.slice(0, 1500)}\n${cause}`);
      }
      count(`status ${answer.status}`);
      count(`${route}: ${answer.status < 400 ? 'taken' : 'refused'}`);
      return answer;
    },

    /** Leaves one live endpoint, last in `hooks`, and room for more. */
    async renewHook() {
      const call = (method, rest, body) =>
        service.request(method, `${game.path}/webhooks${rest}`, { token: tokenOf(1), body });
      for (const { id } of (await call('GET', '')).body.webhooks) await call('DELETE', `/${id}`);
      hooks.push((await call('POST', '', { url: receiver.url })).body.id);
    },

    async finish() {
      expect(faults).toEqual([]);
      expect(service.lookedUp).toEqual([]);
      const { seq } = current().state;
      // The fuzz may have made the game private.
      const exported = await exportGame(service.client.game(game.id, tokenOf(1)));
      expect(await audit(exported)).toMatchObject({ verdict: 'verified', entries: seq + 1 });
      // An instance that loads the game from new views sees what the one that played it does.
      await rebuild(database.store, game.id);
      const seenBy = async ({ request }) => (await request('GET', game.path, { token: tokenOf(1) })).body;
      expect(await seenBy(quietApp(database))).toEqual(await seenBy(service));
      count('entries audited', seq + 1);
    },
  };
  return target;
}
