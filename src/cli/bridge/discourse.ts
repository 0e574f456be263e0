import { setTimeout as sleep } from 'node:timers/promises';
import * as z from 'zod';

/** The calls that the bridge makes to one topic of a Discourse forum. */

export interface ForumSettings {
  /** With no slash at its end. The key goes nowhere else. */
  readonly url: string;
  readonly key: string;
  readonly username: string;
  readonly topic: number;
  /** The least time between two requests. */
  readonly gapMs: number;
  log(line: string): void;
}

/** An answer that is not a success, or none at all (`status` 0). */
export class ForumError extends Error {
  constructor(
    readonly status: number,
    detail: string,
  ) {
    super(detail);
  }
}

const postSchema = z.object({
  id: z.int(),
  post_number: z.int(),
  post_type: z.int(),
  user_id: z.int().nullish(),
  username: z.string().nullish(),
  /** Left out of a hidden post. */
  raw: z.string().optional(),
  updated_at: z.string(),
  version: z.int(),
  yours: z.boolean(),
  hidden: z.boolean(),
  wiki: z.boolean(),
  user_deleted: z.boolean(),
  deleted_at: z.string().nullish(),
  via_email: z.boolean().optional(),
});

export type Post = z.infer<typeof postSchema>;

const topicSchema = z.object({ post_stream: z.object({ stream: z.array(z.int()) }) });
const postsSchema = z.object({ post_stream: z.object({ posts: z.array(postSchema) }) });
const userSchema = z.object({ user: z.object({ id: z.int() }) });
const revisionSchema = z.object({ username: z.string(), previous_revision: z.int().nullish() });
const createdSchema = z.union([z.object({ id: z.int() }), z.object({ action: z.literal('enqueued') })]);
const errorsSchema = z.object({ errors: z.array(z.string()) }).catch({ errors: [] });

export interface Forum {
  readonly url: string;
  /** Of the whole topic, in its order. */
  postIds(): Promise<number[]>;
  /** Those of up to `BATCH` posts that still exist. */
  posts(ids: readonly number[]): Promise<Post[]>;
  userId(username: string): Promise<number | undefined>;
  /** The name, in lower case, of the last person to save a post. Undefined if the forum will not say. */
  lastEditor(post: Post): Promise<string | undefined>;
  /** Whether the topic can be read without logging in. */
  isPublic(): Promise<boolean>;
  /** Gives the new post's id, or undefined if it waits for a moderator. */
  reply(raw: string, toPostNumber?: number): Promise<number | undefined>;
}

/** As many as the forum's own pages ask for at once. */
export const BATCH = 20;

const TIMEOUT_MS = 30_000;
/** The forum's limits are by the minute, and its proxy's 429 names no time. */
const USUAL_WAIT_S = 60;
const LONGEST_WAIT_S = 24 * 3600;

/** For `catch`. The forum answers either way for what an account may not see. */
function unlessWithheld(error: unknown): undefined {
  if (error instanceof ForumError && [403, 404].includes(error.status)) return undefined;
  throw error;
}

export function discourse({ url, key, username, topic, gapMs, log }: ForumSettings): Forum {
  // A header holds bytes, and a forum may allow any letters in a name.
  const signedIn = { 'Api-Key': key, 'Api-Username': Buffer.from(username).toString('latin1') };
  let notBefore = 0;

  async function request(path: string, headers: object, body?: object): Promise<[Response, unknown]> {
    await sleep(Math.max(0, notBefore - performance.now()));
    try {
      const response = await fetch(url + path, {
        method: body ? 'POST' : 'GET',
        headers: { ...headers, Accept: 'application/json', ...(body && { 'Content-Type': 'application/json' }) },
        body: JSON.stringify(body),
        // `fetch` would take the key along to another host.
        redirect: 'manual',
        signal: AbortSignal.timeout(TIMEOUT_MS),
      });
      if (response.headers.get('content-type')?.includes('json')) return [response, await response.json()];
      return [response, await response.body?.cancel()];
    } catch (error) {
      throw new ForumError(0, `No answer from ${url}: ${(((error as Error).cause ?? error) as Error).message}`);
    } finally {
      notBefore = performance.now() + gapMs;
    }
  }

  async function call<T>(schema: z.ZodType<T>, path: string, headers: object = signedIn, body?: object): Promise<T> {
    let [response, json] = await request(path, headers, body);
    while (response.status === 429) {
      const seconds = Math.min(Number(response.headers.get('retry-after')) || USUAL_WAIT_S, LONGEST_WAIT_S);
      log(`The forum asks for a wait of ${seconds} s.`);
      notBefore += seconds * 1000;
      [response, json] = await request(path, headers, body);
    }
    const { status, ok } = response;
    const answer = schema.safeParse(json);
    if (ok && answer.success) return answer.data;
    const answered = `${url}${path.replace(/\?.*/, '')} answered ${status}`;
    if (ok) throw new ForumError(status, `${answered}, and not as Discourse does.`);
    const said =
      status < 400
        ? ['The API key follows no redirect. Use the forum’s own address.']
        : errorsSchema.parse(json).errors;
    throw new ForumError(status, [`${answered}.`, ...said].join(' '));
  }

  async function lastEditor(post: Post): Promise<string | undefined> {
    let number: number | 'latest' | null | undefined = 'latest';
    // Some revisions are the forum's own, as when it drops a quotation of the whole post above.
    for (let left = post.version; left > 1 && number; left--) {
      const revision: z.infer<typeof revisionSchema> = await call(
        revisionSchema,
        `/posts/${post.id}/revisions/${number}.json`,
      );
      if (revision.username !== 'system') return revision.username;
      number = revision.previous_revision;
    }
    return post.username?.toLowerCase();
  }

  return {
    url,
    postIds: async () => (await call(topicSchema, `/t/${topic}.json`)).post_stream.stream,
    async posts(ids) {
      const query = ids.map((id) => `post_ids[]=${id}`).join('&');
      return (await call(postsSchema, `/t/${topic}/posts.json?${query}&include_raw=true`)).post_stream.posts;
    },
    userId: (name) =>
      call(userSchema, `/u/${encodeURIComponent(name)}.json`).then(({ user }) => user.id, unlessWithheld),
    lastEditor: (post) => lastEditor(post).catch(unlessWithheld),
    isPublic: async () => (await call(topicSchema, `/t/${topic}.json`, {}).catch(unlessWithheld)) !== undefined,
    async reply(raw, toPostNumber) {
      const body = { topic_id: topic, raw, reply_to_post_number: toPostNumber };
      const created = await call(createdSchema, '/posts.json', signedIn, body);
      return 'id' in created ? created.id : undefined;
    },
  };
}
