import { createPublicKey, type KeyObject, verify } from 'node:crypto';
import * as z from 'zod';
import { Problem } from '../../ledger/problem.ts';
import { readBytes } from '../body.ts';

/** What Discord sends: its signature, and the parts of it that we read. */

/** A button's interaction holds the whole message that it is on, and any that this one replies to. */
const INTERACTION_BYTES = 256 * 1024;
/** How far a signed timestamp may be from our clock, which bounds how long a captured request is of use. */
const FRESH_SECONDS = 300;
/** Announcement, public and private threads. The `parent_id` of any other channel is its category. */
const THREADS = [10, 11, 12];

const snowflake = z.string().regex(/^\d{1,20}$/);
const user = z.object({ id: snowflake });
const value = z.union([z.string(), z.number(), z.boolean()]);
const option = z.object({ name: z.string(), value: value.optional(), focused: z.boolean().optional() });
const input = z.object({ custom_id: z.string(), value: z.string().optional(), values: z.array(z.string()).optional() });

const payload = z.object({
  id: snowflake,
  type: z.int(),
  channel: z.object({ id: snowflake, type: z.int(), parent_id: snowflake.nullish() }).optional(),
  channel_id: snowflake.optional(),
  member: z.object({ user, permissions: z.string().regex(/^\d+$/).optional() }).optional(),
  user: user.optional(),
  message: z.object({ id: snowflake.optional(), content: z.string().optional() }).optional(),
  data: z
    .object({
      name: z.string().optional(),
      custom_id: z.string().optional(),
      options: z.array(option.extend({ options: z.array(option).optional() })).optional(),
      components: z.array(z.object({ component: input.optional() })).optional(),
    })
    .optional(),
});

export type Values = Readonly<Record<string, z.infer<typeof value>>>;

export interface Interaction {
  readonly id: string;
  readonly kind: 'command' | 'button' | 'autocomplete' | 'form';
  readonly user: string;
  readonly channel: string;
  /** The channel that this thread is in. */
  readonly parent?: string;
  readonly managesChannel: boolean;
  /** The slash command, or the `custom_id` of the button or form. */
  readonly name: string;
  readonly subcommand?: string;
  readonly values: Values;
  /** The option that is being typed. */
  readonly focused?: string;
  /** The message that the button is on. */
  readonly message?: { readonly id?: string; readonly content?: string };
}

const KINDS: Readonly<Record<number, Interaction['kind']>> = {
  2: 'command',
  3: 'button',
  4: 'autocomplete',
  5: 'form',
};
const PING = 1;
/** Administrator and Manage Channels. */
const MANAGES = (1n << 3n) | (1n << 4n);

export const publicKeyOf = (hex: string): KeyObject =>
  createPublicKey({
    key: { kty: 'OKP', crv: 'Ed25519', x: Buffer.from(hex, 'hex').toString('base64url') },
    format: 'jwk',
  });

async function signedBytes(request: Request, key: KeyObject, now: Date): Promise<Uint8Array> {
  const signature = request.headers.get('x-signature-ed25519') ?? '';
  const timestamp = request.headers.get('x-signature-timestamp') ?? '';
  const unsigned = (): Problem => new Problem(401, 'bad-signature', 'This request was not signed by Discord.');
  if (!/^[0-9a-f]{128}$/i.test(signature) || !/^\d{1,12}$/.test(timestamp)) throw unsigned();
  const bytes = await readBytes(request, INTERACTION_BYTES);
  if (!verify(null, Buffer.concat([Buffer.from(timestamp), bytes]), key, Buffer.from(signature, 'hex'))) {
    throw unsigned();
  }
  if (Math.abs(now.getTime() / 1000 - Number(timestamp)) > FRESH_SECONDS) {
    throw new Problem(401, 'stale-signature', 'This request was signed more than 5 minutes from the server’s time.');
  }
  return bytes;
}

const unreadable = (): Problem => new Problem(400, 'unreadable-body', 'The body is not an interaction that we know.');

function parse(bytes: Uint8Array): z.infer<typeof payload> {
  try {
    return payload.parse(JSON.parse(new TextDecoder().decode(bytes)));
  } catch {
    throw unreadable();
  }
}

/** Throws 401 unless Discord signed it just now. */
export async function readInteraction(request: Request, key: KeyObject, now: Date): Promise<Interaction | 'ping'> {
  const { id, type, channel, channel_id, member, user, data, message } = parse(await signedBytes(request, key, now));
  if (type === PING) return 'ping';
  const [kind, sender, where] = [KINDS[type], member?.user ?? user, channel?.id ?? channel_id];
  const name = data?.custom_id ?? data?.name;
  if (!data || !kind || !sender || !where || !name) throw unreadable();
  const subcommand = data.options?.find((given) => given.value === undefined && !given.focused);
  const options = (subcommand ?? data).options ?? [];
  const inputs = (data.components ?? []).flatMap(({ component }) => component ?? []);
  return {
    id,
    kind,
    user: sender.id,
    channel: where,
    parent: (channel && THREADS.includes(channel.type) && channel.parent_id) || undefined,
    managesChannel: (BigInt(member?.permissions ?? 0) & MANAGES) !== 0n,
    name,
    message,
    subcommand: subcommand?.name,
    values: Object.fromEntries([
      ...options.map((given) => [given.name, given.value ?? '']),
      ...inputs.map((given) => [given.custom_id, given.value ?? given.values?.[0] ?? '']),
    ]),
    focused: options.find(({ focused }) => focused)?.name,
  };
}
