import { gunzipSync } from 'node:zlib';

/** API Gateway's part: a `fetch` that goes through a function, as events and results of payload version 2.0. */

/** The gateway passes these bodies as text, and any other in base64. */
const TEXT = /^(text\/|application\/json)/;

async function eventOf(request) {
  const { host, pathname, search } = new URL(request.url);
  const { cookie, ...headers } = Object.fromEntries(request.headers);
  const bytes = Buffer.from(await request.arrayBuffer());
  const isBase64Encoded = bytes.length > 0 && !TEXT.test(headers['content-type'] ?? '');
  return {
    version: '2.0',
    routeKey: '$default',
    rawPath: pathname,
    rawQueryString: search.slice(1),
    cookies: cookie?.split('; '),
    headers: { host, 'x-forwarded-proto': 'https', ...headers },
    requestContext: { domainName: host, stage: '$default', http: { method: request.method, path: pathname } },
    body: bytes.length > 0 ? bytes.toString(isBase64Encoded ? 'base64' : 'utf8') : undefined,
    isBase64Encoded,
  };
}

/** As a browser's `fetch` gives it: unzipped, with its headers as they came. */
function responseOf({ statusCode, headers, cookies = [], body, isBase64Encoded }) {
  const sent = Buffer.from(body, isBase64Encoded ? 'base64' : 'utf8');
  const bytes = headers['content-encoding'] === 'gzip' ? gunzipSync(sent) : sent;
  return new Response(bytes.length > 0 ? bytes : null, {
    status: statusCode,
    headers: [...Object.entries(headers), ...cookies.map((cookie) => ['set-cookie', cookie])],
  });
}

export const fetchThrough = (invoke) => async (url, init) =>
  responseOf(await invoke(await eventOf(new Request(url, init))));
