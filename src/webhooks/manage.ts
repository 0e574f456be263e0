import { randomBytes } from 'node:crypto';
import { invalid } from '../core/rules/refusal.ts';
import { requireGm, type Visit } from '../ledger/access.ts';
import { putOnAgenda } from '../ledger/agenda.ts';
import type { Ledger } from '../ledger/ledger.ts';
import { Problem } from '../ledger/problem.ts';
import { publicState } from '../present/state.ts';
import { type DeliverJob, deliverJob, randomId } from './claim.ts';
import {
  type Attempt,
  type Endpoint,
  findSlot,
  insert,
  listSlots,
  type Slot,
  seal,
  unseal,
  update,
  withAttempt,
} from './endpoints.ts';
import { pingMessage } from './messages.ts';
import type { Network } from './post.ts';
import { firstOf, markOf, type Repeatable, remembering } from './repeats.ts';
import { emptyRequest, parse, parseAdd, resendRequest, rotateRequest } from './requests.ts';
import { UNTROUBLED } from './retry.ts';
import { secretsInForce, send } from './send.ts';
import { viewWebhook, type WebhookView, type WebhookWithSecret } from './views.ts';

/** What a GM does with a game's webhooks. Each function checks for a GM, and throws a `Problem` or a `Refusal`. */

/** The app's `Services` is one. */
export interface Desk extends Network {
  readonly ledger: Ledger;
  readonly jobs: { send(job: DeliverJob): Promise<void> };
}

/** The newest, and those still in their overlap. Each adds a signature to every request. */
const SECRETS_KEPT = 5;

const newSecret = (): string => `whsec_${randomBytes(32).toString('base64')}`;

function found(slot: Slot | undefined): Slot {
  if (!slot) throw new Problem(404, 'webhook-not-found', 'This game has no such webhook.');
  return slot;
}

async function slotFor({ ledger }: Desk, visited: Visit, id: string): Promise<Slot> {
  requireGm(visited);
  return found(await findSlot(ledger.store, visited.game.id, id.toLowerCase()));
}

const changed = async (
  { ledger }: Desk,
  { game }: Visit,
  slot: Slot,
  change: (endpoint: Endpoint) => Endpoint,
): Promise<Endpoint> => found(await update(ledger.store, game.id, slot, change)).value;

/** Oldest first. */
export async function listWebhooks({ ledger }: Desk, visited: Visit): Promise<WebhookView[]> {
  requireGm(visited);
  const slots = await listSlots(ledger.store, visited.game.id);
  const views = slots.map(({ value }) => viewWebhook(visited.game, value, ledger.now()));
  return views.sort((a, b) => a.createdAt.localeCompare(b.createdAt));
}

export async function getWebhook(desk: Desk, visited: Visit, id: string): Promise<WebhookView> {
  return viewWebhook(visited.game, (await slotFor(desk, visited, id)).value, desk.ledger.now());
}

/** Newest first. */
export async function listAttempts(desk: Desk, visited: Visit, id: string): Promise<Attempt[]> {
  return [...(await slotFor(desk, visited, id)).value.attempts];
}

/** The endpoint gets every entry after the last that `visited` saw. */
export async function addWebhook(desk: Desk, visited: Visit, request: Repeatable): Promise<WebhookWithSecret> {
  const { ledger, jobs } = desk;
  const { game } = visited;
  requireGm(visited);
  const { url, format, types } = parseAdd(publicState(game), request.body, desk.allowPrivateWebhooks);
  const id = randomId();
  const secret = seal(game, id, newSecret());
  const mark = markOf(visited, 'add', request);
  const fresh: Endpoint = {
    ...UNTROUBLED,
    id,
    createdAt: ledger.now().toISOString(),
    format,
    types,
    url: seal(game, id, url),
    secrets: [{ secret }],
    addedBy: mark && { ...mark, secret },
    requests: [],
    attempts: [],
    next: game.state.seq + 1,
    run: 0,
  };
  const endpoint = await insert(ledger.store, game.id, fresh, (other) => firstOf(other, mark) !== undefined);
  if (endpoint !== fresh) request.onRepeat?.();
  // An entry made since the visit found no endpoint to send a job for.
  await jobs.send(deliverJob(game.id, endpoint.id));
  const shown = unseal(game, endpoint.id, endpoint.addedBy?.secret ?? secret);
  return { ...viewWebhook(game, endpoint, ledger.now()), secret: shown };
}

/** Gives it as it last was. A request that is under way may still arrive. */
export async function deleteWebhook(desk: Desk, visited: Visit, id: string): Promise<WebhookView> {
  const slot = await slotFor(desk, visited, id);
  await update(desk.ledger.store, visited.game.id, slot, () => null);
  return viewWebhook(visited.game, slot.value, desk.ledger.now());
}

/** Sends a test message now, and waits for the answer. It is logged, and neither pauses nor resumes the endpoint. */
export async function pingWebhook(desk: Desk, visited: Visit, id: string, request: Repeatable = {}): Promise<Attempt> {
  const slot = await slotFor(desk, visited, id);
  parse(emptyRequest, request.body ?? {});
  const mark = markOf(visited, 'ping', request);
  const first = firstOf(slot.value, mark)?.attempt;
  if (first) {
    request.onRepeat?.();
    return first;
  }
  const now = desk.ledger.now();
  const { attempt } = await send(desk, visited.game, slot.value, pingMessage(visited.game, slot.value, now), now);
  await changed(
    desk,
    visited,
    slot,
    remembering(mark && { ...mark, attempt }, {}, (one) => withAttempt(one, attempt)),
  );
  return attempt;
}

export async function rotateSecret(
  desk: Desk,
  visited: Visit,
  id: string,
  request: Repeatable = {},
): Promise<WebhookWithSecret> {
  const { game } = visited;
  const slot = await slotFor(desk, visited, id);
  const { overlapHours } = parse(rotateRequest, request.body ?? {});
  const now = desk.ledger.now();
  const end = new Date(now.getTime() + overlapHours * 3_600_000).toISOString();
  const secret = seal(game, slot.value.id, newSecret());
  const mark = markOf(visited, 'rotate', request);
  const rotate = (endpoint: Endpoint): Endpoint => {
    const old = overlapHours === 0 ? [] : secretsInForce(endpoint, now);
    const ending = old.map((one) => ({ ...one, until: one.until && one.until < end ? one.until : end }));
    return { ...endpoint, secrets: [{ secret }, ...ending].slice(0, SECRETS_KEPT) };
  };
  const endpoint = await changed(desk, visited, slot, remembering(mark && { ...mark, secret }, request, rotate));
  const shown = unseal(game, endpoint.id, firstOf(endpoint, mark)?.secret ?? secret);
  return { ...viewWebhook(game, endpoint, now), secret: shown };
}

async function restart(
  desk: Desk,
  visited: Visit,
  slot: Slot,
  request: Repeatable,
  from?: number,
): Promise<WebhookView> {
  const mark = markOf(visited, from === undefined ? 'resume' : 'resend', request);
  const start = (endpoint: Endpoint): Endpoint => {
    const troubled = endpoint.paused || endpoint.failures + endpoint.excused > 0;
    // Starting a healthy endpoint anew would only repeat the entry that is on its way.
    if (from === undefined && !troubled) return endpoint;
    return { ...endpoint, ...UNTROUBLED, next: from ?? endpoint.next, run: endpoint.run + 1 };
  };
  // This makes work with no entry, which would otherwise be what has a sweep look for it.
  await putOnAgenda(desk.ledger.store, visited.game.id, desk.ledger.now().toISOString());
  const endpoint = await changed(desk, visited, slot, remembering(mark, request, start));
  await desk.jobs.send(deliverJob(visited.game.id, endpoint.id));
  return viewWebhook(visited.game, endpoint, desk.ledger.now());
}

/** Ends a pause, or the wait for a retry, and goes on from the cursor. */
export async function resumeWebhook(
  desk: Desk,
  visited: Visit,
  id: string,
  request: Repeatable = {},
): Promise<WebhookView> {
  const slot = await slotFor(desk, visited, id);
  parse(emptyRequest, request.body ?? {});
  return restart(desk, visited, slot, request);
}

/** Moves the cursor, back to repeat entries or on to skip them, and resumes. */
export async function resendWebhook(desk: Desk, visited: Visit, id: string, request: Repeatable): Promise<WebhookView> {
  const slot = await slotFor(desk, visited, id);
  const { from } = parse(resendRequest, request.body);
  const size = visited.game.state.seq + 1;
  if (from > size) invalid('from', `must be at most ${size}, the next entry to be made`);
  return restart(desk, visited, slot, request, from);
}
