import { type Link, readLink } from '../../core/proof/link.ts';
import { SetupError } from '../../local/setup-error.ts';
import { isLoopback } from '../token.ts';
import type { ForumSettings } from './discourse.ts';

export interface BridgeOptions {
  readonly player: readonly string[];
  readonly state?: string;
  readonly every: string;
}

export interface Settings {
  readonly link: Link;
  readonly forum: Omit<ForumSettings, 'log'>;
  readonly players: readonly { readonly username: string; readonly seat: string }[];
  readonly everyMs: number;
  readonly file: string;
}

/** At the usual 15 s that is at most 40 requests a minute, of the 60 that all a forum's keys share. */
const REQUESTS_A_PAUSE = 10;

function required(env: NodeJS.ProcessEnv, name: string, what: string): string {
  const value = env[name]?.trim();
  if (!value) throw new SetupError(`Set ${name} to ${what}.`);
  return value;
}

const urlOf = (typed: string): URL | null => URL.parse(typed.includes('://') ? typed : `https://${typed}`);

function forumUrl(typed: string): string {
  const url = urlOf(typed);
  if (!url || url.username || url.password || !/^https?:$/.test(url.protocol)) {
    throw new SetupError('LEDGER_DISCOURSE_URL must be the forum’s address, such as https://forum.example.org.');
  }
  if (url.protocol === 'http:' && !isLoopback(url)) {
    throw new SetupError('LEDGER_DISCOURSE_URL must start with https://, or the API key would travel in the clear.');
  }
  return url.origin + url.pathname.replace(/\/+$/, '');
}

/** A link can come from anyone, so it names the topic and never the forum. */
function topicIn(typed: string, forum: string): number {
  if (/^\d{1,15}$/.test(typed)) return Number(typed);
  const url = urlOf(typed);
  const address = url ? url.origin + url.pathname : '';
  const id =
    address.startsWith(`${forum}/t/`) && /^\/t\/(?:[^/]+\/)??(\d{1,15})(?:\/|$)/.exec(address.slice(forum.length))?.[1];
  if (!id) throw new SetupError(`The topic must be a number, or a link that starts with ${forum}/t/.`);
  return Number(id);
}

const usernameIn = (typed: string): string => typed.trim().replace(/^@/, '').normalize();

function playerIn(typed: string): Settings['players'][number] {
  const [, name = '', seat = ''] = /^([^=]*)=(.*)$/s.exec(typed) ?? [];
  if (usernameIn(name) && seat.trim()) return { username: usernameIn(name).toLowerCase(), seat: seat.trim() };
  throw new SetupError(`--player takes a forum username, = and a seat, such as ana_k=Ana, not “${typed}”.`);
}

export function settingsOf(typedTopic: string, options: BridgeOptions, env: NodeJS.ProcessEnv): Settings {
  const link = readLink(required(env, 'LEDGER_TOKEN', 'the join link of a bot’s seat'));
  if (!link?.token)
    throw new SetupError('LEDGER_TOKEN must be the whole join link of a bot’s seat, with the part after #.');
  const url = forumUrl(required(env, 'LEDGER_DISCOURSE_URL', 'the forum’s address'));
  const key = required(env, 'LEDGER_DISCOURSE_API_KEY', 'an API key of the forum');
  // `fetch` would refuse it too, with an error that quotes it.
  if (/[^!-~]/.test(key))
    throw new SetupError('LEDGER_DISCOURSE_API_KEY holds characters that no key has. Copy it again.');
  const username = usernameIn(required(env, 'LEDGER_DISCOURSE_USERNAME', 'the forum account that is to reply'));
  const topic = topicIn(typedTopic.trim(), url);
  const everyMs = Number(options.every) * 1000;
  if (!(everyMs > 0 && everyMs <= 3_600_000))
    throw new SetupError('--every takes seconds, more than 0 and up to 3600.');
  const players = options.player.map(playerIn);
  if (players.some((player) => player.username === username.toLowerCase())) {
    throw new SetupError(
      `The bridge never runs its own posts, so ${username} cannot play. Give it an account of its own.`,
    );
  }
  const file = options.state ?? `bridge-${new URL(url).hostname.replace(/[^\w.-]/g, '')}-${topic}.json`;
  return { link, forum: { url, key, username, topic, gapMs: everyMs / REQUESTS_A_PAUSE }, players, everyMs, file };
}
