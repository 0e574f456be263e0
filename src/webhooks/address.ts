import ipaddr from 'ipaddr.js';
import { invalid } from '../core/rules/refusal.ts';
import type { Endpoint } from './endpoints.ts';

const PRIVATE_HINT = 'The operator can allow it, for development, with LEDGER_ALLOW_PRIVATE_WEBHOOKS';

/** What the URL alone gives away. Where a name leads is checked at each connection. */
function isPrivateHost(hostname: string): boolean {
  const host = hostname.replace(/^\[|\]$|\.$/g, '');
  return ipaddr.isValid(host) ? ipaddr.parse(host).range() !== 'unicast' : /(^|\.)localhost$/.test(host);
}

/** A URL that webhooks may be sent to, or a refusal that says why not. It never repeats the URL, which may be secret. */
export function checkUrl(text: string, allowPrivate: boolean): URL {
  const typed = text.trim();
  if (/\s/.test(typed) || !URL.canParse(typed)) invalid('url', 'must be a whole URL, such as https://example.com/hook');
  const url = new URL(typed);
  if (url.protocol !== 'https:' && url.protocol !== 'http:') invalid('url', 'must start with https://');
  try {
    decodeURIComponent(url.username + url.password);
  } catch {
    invalid('url', 'must have %25 for a percent sign in its user name or password');
  }
  if (!allowPrivate && url.protocol === 'http:')
    invalid('url', `must start with https://, not http://. ${PRIVATE_HINT}`);
  if (!allowPrivate && isPrivateHost(url.hostname)) invalid('url', `must not be a private address. ${PRIVATE_HINT}`);
  url.hash = '';
  return url;
}

const DISCORD_PATH = /^\/api(\/v\d+)?\/webhooks\/\d+\//;

export const isDiscordUrl = ({ hostname, pathname }: URL): boolean =>
  /(^|\.)discord(app)?\.com$/.test(hostname) && DISCORD_PATH.test(pathname);

/** Where a request goes. It keeps the query, which may name a Discord thread. */
export function targetOf(stored: string, format: Endpoint['format']): URL {
  const url = new URL(stored);
  // Without this, Discord answers before it knows that the message was saved.
  if (format === 'discord') url.searchParams.set('wait', 'true');
  // The URL that Discord hands out names no version, and its default version gives `retry_after` in milliseconds.
  if (isDiscordUrl(url)) url.pathname = url.pathname.replace(/^\/api(\/v\d+)?/, '/api/v10');
  return url;
}

/** Enough of a URL to tell endpoints apart. Whoever has a Discord URL whole can post to its channel. */
export function shownUrl({ origin, pathname, search }: URL, format: Endpoint['format']): string {
  if (format === 'discord') return `${origin}${DISCORD_PATH.exec(pathname)?.[0] ?? '/'}…`;
  return `${origin}${pathname}${search && '?…'}`;
}
