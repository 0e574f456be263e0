import * as http from 'node:http';
import * as https from 'node:https';
import type { LookupFunction } from 'node:net';
import { RequestFilteringHttpsAgent } from 'request-filtering-agent';

export const TIMEOUT_MS = 15_000;

/** The status decides. The body is read only for Discord's `retry_after` and `code`, and gets this much room and time. */
const BODY_BYTES = 16_384;
const BODY_MS = 1000;

export interface Network {
  /** Allow `http:` and private addresses. */
  readonly allowPrivateWebhooks: boolean;
  /** For the whole request, from look-up to answer. By default 15 seconds. */
  readonly timeoutMs?: number;
  /** Cuts off a request under way. */
  readonly signal?: AbortSignal;
  readonly lookup?: LookupFunction;
}

export type Reply =
  | { readonly status: number; readonly headers: http.IncomingHttpHeaders; readonly body: string }
  | { readonly status?: undefined; readonly error: string };

/** Keeps no connection open, so the address that is connected to is checked for every request. */
const publicOnly = new RequestFilteringHttpsAgent({ keepAlive: false });

const NOT_PUBLIC = 'The address is not public.';

/** Errors are told in our words alone: Node's can hold an internal address, or text that the other side chose. */
const CAUSES: readonly (readonly [RegExp, string])[] = [
  [/^DNS lookup .* is not allowed/, NOT_PUBLIC],
  [/^(ENOTFOUND|EAI_)/, 'The host name was not found.'],
  [/^ECONNREFUSED/, 'The connection was refused.'],
  [/^(ECONNRESET|EPIPE)/, 'The connection closed before an answer.'],
  [/CERT|^UNABLE_TO_VERIFY/, 'The TLS certificate is not valid.'],
  [/^(EPROTO|ERR_SSL|ERR_TLS)/, 'The TLS handshake failed.'],
  [/^HPE_/, 'The answer was not HTTP.'],
];

const causeOf = ({ code, message }: NodeJS.ErrnoException): string =>
  CAUSES.find(([pattern]) => pattern.test(code ?? message))?.[1] ?? 'The connection failed.';

async function bodyOf(response: http.IncomingMessage): Promise<string> {
  const cutOff = setTimeout(() => response.destroy(), BODY_MS);
  let body = '';
  try {
    for await (const chunk of response.setEncoding('latin1')) {
      body += chunk;
      if (body.length > BODY_BYTES) return '';
    }
    return body;
  } catch {
    return '';
  } finally {
    clearTimeout(cutOff);
  }
}

/** One POST, bounded in time and in what it reads. It follows no redirect, and a failure is a `Reply` too. */
export async function post(
  network: Network,
  url: URL,
  headers: http.OutgoingHttpHeaders,
  body: string,
): Promise<Reply> {
  const { allowPrivateWebhooks, timeoutMs = TIMEOUT_MS, signal, lookup } = network;
  const secure = url.protocol === 'https:';
  if (!secure && !allowPrivateWebhooks) return { error: 'Only https is allowed.' };
  const agent = allowPrivateWebhooks ? false : publicOnly;
  const request = (secure ? https : http).request(url, { method: 'POST', headers, agent, signal, lookup });
  let timer: NodeJS.Timeout | undefined;
  const answer = await new Promise<http.IncomingMessage | string>((resolve) => {
    timer = setTimeout(resolve, timeoutMs, `There was no answer within ${timeoutMs / 1000} s.`);
    request.on('response', resolve).on('error', (error) => resolve(causeOf(error)));
    request.end(body);
  });
  clearTimeout(timer);
  const reply =
    typeof answer === 'string'
      ? { error: answer }
      : { status: answer.statusCode as number, headers: answer.headers, body: await bodyOf(answer) };
  request.destroy();
  return reply;
}
