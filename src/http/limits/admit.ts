import type { ServerResponse } from 'node:http';
import { setImmediate } from 'node:timers';
import type { Context } from 'hono';
import type { Ledger } from '../../ledger/ledger.ts';
import { createAllowance } from './allowance.ts';
import { addressOf, type Connection, claimOf, seatClaimed } from './caller.ts';
import { createLane, type Lane, type Place } from './lane.ts';

/** Which requests are served, and when. Seats and visitors share no count and no lane, so no stranger can crowd out play. */

const MB = 1024 * 1024;
/** Under the 30 seconds after which gateways give up. */
const WAIT_MS = 20_000;
/** A page of entries is 2.4 MB, and is held as items, as records and as text while it is made. */
const READS = { each: 8 * MB, total: 34 * MB, waitMs: WAIT_MS };
/** A body is 32 KB, and an entry 300 KB. Many go at once, so that they can share a write to disk. */
const COMMANDS = { each: MB / 2, total: 32 * MB, waitMs: WAIT_MS };
/** A request that waits for an entry holds only its connection, so these count requests. */
const WAITS = { each: 1, total: 512, waitMs: 1000 };
/** How long a reader has to take its answer: 20 KB a second for the largest. */
const SEND_MS = 120_000;

/**
 * These are small and cheap, and a seat needs them before it can show its token. All of Discord's users come from its
 * few addresses, so that door keeps its own count.
 */
const OPEN = /^\/(health|assets\/[^/]+|discord\/interactions|(g\/[^/]+\/)?join)\/?$/;

/** An answer stays in memory until its reader has taken it, so its place is kept until then. */
async function heldUntilSent(response: Response, place: Place, outgoing: ServerResponse): Promise<Response> {
  const bytes = response.body && Buffer.from(await response.arrayBuffer());
  const { socket } = outgoing.req;
  const release = (): void => {
    clearTimeout(timer);
    place.hold(0);
  };
  const timer = setTimeout(() => {
    socket.destroy();
    release();
  }, SEND_MS).unref();
  outgoing.once('close', release);
  // Not at once: the next in the lane would then start before anything else had been heard from the network.
  setImmediate(() => (socket.destroyed ? release() : place.hold(bytes?.length ?? 0)));
  return new Response(bytes, { status: response.status, headers: response.headers });
}

/** Gives up a request's place while it does nothing but wait. */
export type Aside = (wait: () => Promise<void>) => Promise<void>;

export type Admit = (c: Context, serve: (aside?: Aside) => Response | Promise<Response>) => Promise<Response>;

/** What it gives throws a `Problem` for a request that is not to be served. */
export function admission(ledger: Ledger): Admit {
  const allowance = createAllowance(ledger);
  const lanesOf = (): Record<'reads' | 'commands' | 'waits', Lane> => ({
    reads: createLane(READS),
    commands: createLane(COMMANDS),
    waits: createLane(WAITS),
  });
  const [seats, visitors] = [lanesOf(), lanesOf()];
  const loading = new Map<string, Promise<unknown>>();

  /** Whatever is wrong with the game is for the door to say. */
  const refresh = (game: string): Promise<unknown> => {
    const done = (): boolean => loading.delete(game);
    if (!loading.has(game)) loading.set(game, ledger.games.current(game).then(done, done));
    return loading.get(game) as Promise<unknown>;
  };

  return async (c, serve) => {
    const { method, path } = c.req;
    if (method === 'OPTIONS' || OPEN.test(path)) return serve();
    const connection: Connection = c.env ?? {};
    const kind = method === 'GET' || method === 'HEAD' ? 'reads' : 'commands';
    const claim = claimOf(c);
    let seat = claim && seatClaimed(ledger, claim);
    const address = seat ? '' : addressOf(connection, c.req.header('x-forwarded-for'));
    // A seat whose game is not at hand goes in as a visitor if it can, which saves a read.
    if (!seat && claim?.game && (allowance.refusal(address) || !visitors[kind].hasRoom(address))) {
      await refresh(claim.game);
      seat = seatClaimed(ledger, claim);
    }

    const refusal = seat && kind === 'reads' ? undefined : allowance.refusal(seat ?? address);
    if (refusal) throw refusal;
    const enter = (lane: typeof kind | 'waits'): Promise<Place> =>
      (seat ? seats : visitors)[lane].enter(seat ?? address);
    let place = await enter(kind);
    const aside: Aside = async (wait) => {
      place.hold(0);
      seat ??= claim && seatClaimed(ledger, claim);
      place = await enter('waits');
      await wait();
      place.hold(0);
      place = await enter(kind);
    };
    const { outgoing } = connection;
    try {
      if (outgoing?.req.socket.destroyed) {
        place.hold(0);
        return new Response(null, { status: 503 });
      }
      const response = await serve(aside);
      seat ??= claim && seatClaimed(ledger, claim);
      const refused = kind === 'commands' && response.status >= 400 && response.status < 500;
      if (!seat || refused) allowance.spend(seat ?? address);
      if (outgoing) return await heldUntilSent(response, place, outgoing);
      place.hold(0);
      return response;
    } catch (error) {
      place.hold(0);
      throw error;
    }
  };
}
