import { sha256 } from '@noble/hashes/sha2.js';
import { toHex, utf8 } from '../core/proof/bytes.ts';

export interface CallOptions {
  /** Gives the call up, with its retries. It then rejects with the signal's reason. */
  readonly signal?: AbortSignal;
}

export interface ClientOptions extends CallOptions {
  /** The service's address, such as `http://127.0.0.1:8787`. */
  readonly url: string;
  /** A seat's token, or the operator key. */
  readonly token?: string;
  /** How often to try again after a lost connection, a 429 or a 503. By default 3. */
  readonly retries?: number;
  /** In milliseconds, for each try, on top of any `wait`. By default 60,000. */
  readonly timeout?: number;
  readonly fetch?: (url: string, init: RequestInit) => Promise<Response> | Response;
}

/** An answer that is not a success, or none at all (`status` 0, `code` "unreachable" or "timeout"). */
export class ApiError extends Error {
  constructor(
    readonly status: number,
    readonly code: string,
    detail: string,
    /** The whole problem document, which may have more members, such as `dependents`. */
    readonly problem: Readonly<Record<string, unknown>> = {},
    /** In seconds. */
    readonly retryAfter?: number,
  ) {
    super(detail);
  }
}

export interface SendOptions extends CallOptions {
  /** Any text. By default a random one, which makes the client's own retries safe. */
  readonly idempotencyKey?: string;
  /** Run only if this is still the last entry. */
  readonly ifMatch?: number;
}

export interface Transport {
  get<T>(path: string, query?: object, options?: CallOptions): Promise<T>;
  post<T>(path: string, body: unknown, options?: SendOptions): Promise<T>;
  delete<T>(path: string): Promise<T>;
}

const TIMEOUT_MS = 60_000;
/** A longer wait, such as for a daily limit, is the caller's to decide on. */
const MAX_WAIT_S = 60;
const LATE = Symbol('late');
const REDIRECTS = [301, 302, 303, 307, 308];

/** A header holds only Latin-1, so any other key is sent as its hash. */
const asHeader = (key: string): string =>
  /^[\t -~\x80-\xff]*$/.test(key) ? key : `sha256:${toHex(sha256(utf8(key)))}`;

/** Runs work until it ends, `ms` pass or a signal comes, whether or not it heeds the signal that it is given. */
function within<T>(
  ms: number,
  signals: readonly (AbortSignal | undefined)[],
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T | typeof LATE> {
  for (const signal of signals) signal?.throwIfAborted();
  const stop = new AbortController();
  let release = (): void => {};
  return new Promise<T | typeof LATE>((resolve, reject) => {
    const timer = setTimeout(resolve, Math.min(ms, 2 ** 31 - 1), LATE);
    const abort = ({ target }: Event): void => reject((target as AbortSignal).reason);
    for (const signal of signals) signal?.addEventListener('abort', abort);
    release = () => {
      clearTimeout(timer);
      for (const signal of signals) signal?.removeEventListener('abort', abort);
      stop.abort();
    };
    work(stop.signal).then(resolve, reject);
  }).finally(() => release());
}

function conditions({ idempotencyKey = crypto.randomUUID(), ifMatch }: SendOptions = {}): Record<string, string> {
  return { 'Idempotency-Key': asHeader(idempotencyKey), ...(ifMatch !== undefined && { 'If-Match': `"${ifMatch}"` }) };
}

async function read(response: Response, url: string): Promise<unknown> {
  if (response.type === 'opaqueredirect' || REDIRECTS.includes(response.status)) {
    await response.body?.cancel();
    const detail = `${url} answered with a redirect, which no token or command follows. Use the service’s own address.`;
    throw new ApiError(response.status, 'redirected', detail);
  }
  const type = response.headers.get('content-type') ?? '';
  if (response.ok && type.startsWith('application/json')) return response.json();
  if (response.ok && type.startsWith('text/plain')) return response.text();
  const problem = type.startsWith('application/problem+json') ? await response.json() : await response.body?.cancel();
  const detail = problem?.detail ?? `${url} answered ${response.status}, and not as casting-ledger does.`;
  const retryAfter = Number(response.headers.get('retry-after')) || undefined;
  throw new ApiError(response.status, problem?.code ?? 'unexpected-answer', detail, problem, retryAfter);
}

export function transport(options: ClientOptions, prefix: string): Transport {
  const { url, token, retries = 3, timeout = TIMEOUT_MS, fetch: send = fetch } = options;
  const base = url.replace(/\/+$/, '');
  const authorization: Record<string, string> = token ? { Authorization: `Bearer ${token.trim()}` } : {};

  const once = async (path: string, init: RequestInit): Promise<unknown> => {
    // `fetch` would refuse it too, with an error that quotes it.
    if (token && /[^ -~]/.test(token.trim())) {
      throw new ApiError(401, 'bad-token', 'The token holds characters that no token has. Copy it again.');
    }
    // A body may hold a secret roll or a webhook's address, and `fetch` would take it wherever it was sent on to.
    const redirect = token || init.body ? 'manual' : 'follow';
    try {
      return await read(await send(base + prefix + path, { ...init, redirect }), base);
    } catch (error) {
      if (error instanceof ApiError) throw error;
      const { message } = ((error as Error).cause ?? error) as Error;
      throw new ApiError(0, 'unreachable', `No answer from ${base}: ${message}`);
    }
  };

  const call = async <T>(path: string, init: RequestInit, own?: CallOptions, waitS: number = 0): Promise<T> => {
    const [signals, ms] = [[options.signal, own?.signal], timeout + 1000 * waitS];
    for (let attempt = 0; ; attempt++) {
      try {
        const answer = await within(ms, signals, (signal) => once(path, { ...init, signal }));
        if (answer === LATE) throw new ApiError(0, 'timeout', `No answer from ${base} in ${ms / 1000} s.`);
        return answer as T;
      } catch (error) {
        if (!(error instanceof ApiError)) throw error;
        const { status, retryAfter = 0.1 * 2 ** attempt } = error;
        if (attempt >= retries || ![0, 429, 503].includes(status) || retryAfter > MAX_WAIT_S) throw error;
        await within(retryAfter * 1000, signals, () => new Promise(() => {}));
      }
    }
  };

  return {
    get(path, query = {}, calling) {
      const params = new URLSearchParams(Object.entries(query).filter(([, value]) => value !== undefined)).toString();
      const { wait } = query as { wait?: number };
      return call(params ? `${path}?${params}` : path, { headers: authorization }, calling, wait);
    },
    delete: (path) => call(path, { method: 'DELETE', headers: authorization }),
    post: (path, body, sending) =>
      call(
        path,
        {
          method: 'POST',
          headers: { ...authorization, 'Content-Type': 'application/json', ...conditions(sending) },
          body: JSON.stringify(body),
        },
        sending,
      ),
  };
}
