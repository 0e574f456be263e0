export interface ClientOptions {
  /** The service's address, such as `http://127.0.0.1:8787`. */
  readonly url: string;
  /** A seat's token, or the operator key. */
  readonly token?: string;
  /** How often to try again after a lost connection, a 429 or a 503. By default 3. */
  readonly retries?: number;
  readonly fetch?: (url: string, init: RequestInit) => Promise<Response> | Response;
}

/** An answer that is not a success, or none at all (`status` 0, `code` "unreachable"). */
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

export interface SendOptions {
  /** By default a random one, which makes the client's own retries safe. */
  readonly idempotencyKey?: string;
  /** Run only if this is still the last entry. */
  readonly ifMatch?: number;
}

export interface Transport {
  get<T>(path: string, query?: object): Promise<T>;
  post<T>(path: string, body: unknown, options?: SendOptions): Promise<T>;
  delete<T>(path: string): Promise<T>;
}

const TIMEOUT_MS = 60_000;
/** A longer wait, such as for a daily limit, is the caller's to decide on. */
const MAX_WAIT_S = 60;
const REDIRECTS = [301, 302, 303, 307, 308];

function conditions({ idempotencyKey = crypto.randomUUID(), ifMatch }: SendOptions = {}): Record<string, string> {
  return { 'Idempotency-Key': idempotencyKey, ...(ifMatch !== undefined && { 'If-Match': `"${ifMatch}"` }) };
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

export function transport({ url, token, retries = 3, fetch: send = fetch }: ClientOptions, prefix: string): Transport {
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
      const signal = AbortSignal.timeout(TIMEOUT_MS);
      return await read(await send(base + prefix + path, { ...init, redirect, signal }), base);
    } catch (error) {
      if (error instanceof ApiError) throw error;
      const { message } = ((error as Error).cause ?? error) as Error;
      throw new ApiError(0, 'unreachable', `No answer from ${base}: ${message}`);
    }
  };

  const call = async <T>(path: string, init: RequestInit): Promise<T> => {
    for (let attempt = 0; ; attempt++) {
      try {
        return (await once(path, init)) as T;
      } catch (error) {
        const { status, retryAfter = 0.1 * 2 ** attempt } = error as ApiError;
        if (attempt >= retries || ![0, 429, 503].includes(status) || retryAfter > MAX_WAIT_S) throw error;
        await new Promise((resolve) => setTimeout(resolve, retryAfter * 1000));
      }
    }
  };

  return {
    get(path, query = {}) {
      const params = new URLSearchParams(Object.entries(query).filter(([, value]) => value !== undefined)).toString();
      return call(params ? `${path}?${params}` : path, { headers: authorization });
    },
    delete: (path) => call(path, { method: 'DELETE', headers: authorization }),
    post: (path, body, sending) =>
      call(path, {
        method: 'POST',
        headers: { ...authorization, 'Content-Type': 'application/json', ...conditions(sending) },
        body: JSON.stringify(body),
      }),
  };
}
