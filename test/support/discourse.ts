import { once } from 'node:events';
import { serve } from '@hono/node-server';
import { Hono } from 'hono';
import { onTestFinished } from 'vitest';

/**
 * One topic of a forum on loopback, made from Discourse's API description and, where that is silent, its source. It has
 * none of Discourse's guards against a repeated post, so that they cannot hide one.
 */

export const API_KEY = 'the-forum-key';
export const TOPIC = 42;

const refusal = (status, message, headers) => Response.json({ errors: [message] }, { status, headers });
const notFound = () => refusal(404, 'Not found.');

export async function startForum() {
  const users = new Map(
    ['system', 'dicebot', 'ana_k', 'bo', 'Gwen', 'mod', 'eve'].map((name, index) => [index + 1, name]),
  );
  const idOf = (name) => [...users].find(([, known]) => known.toLowerCase() === name?.toLowerCase())?.[0];
  const posts = [];

  const forum = {
    posts,
    requests: [],
    isPublic: true,
    showsHistory: true,
    /** May answer in the forum's place, or call `next` to let it. */
    intercept: (_request, next) => next(),
    rename: (from, to) => users.set(idOf(from), to),
    signUp: (name) => users.set(users.size + 1, name),
    write(name, raw, more) {
      const number = posts.length + 1;
      const updated_at = new Date().toISOString();
      posts.push({
        id: 1000 + 3 * number,
        post_number: number,
        user_id: idOf(name),
        raw,
        updated_at,
        editors: [],
        ...more,
      });
      return posts.at(-1);
    },
    /** With no editor, it is the author's edit in the first minutes, which makes no revision. */
    edit(post, raw, editor) {
      Object.assign(post, { raw, updated_at: new Date().toISOString() });
      if (editor) post.editors.push(idOf(editor));
    },
    replies: () => posts.filter(({ user_id }) => user_id === idOf('dicebot')),
  };

  const shown = ({ editors, raw, ...post }, reader, withRaw) => ({
    post_type: 1,
    hidden: false,
    wiki: false,
    user_deleted: false,
    deleted_at: null,
    topic_id: TOPIC,
    username: users.get(post.user_id),
    version: editors.length + 1,
    yours: post.user_id === reader,
    ...post,
    ...(withRaw && (!post.hidden || post.user_id === reader) && { raw }),
  });

  const app = new Hono()
    .use(async (c, next) => {
      const body = c.req.method === 'POST' ? await c.req.json() : undefined;
      const request = { path: c.req.path, headers: c.req.header(), body, at: performance.now() };
      forum.requests.push(request);
      const { 'api-key': key, 'api-username': name } = request.headers;
      c.set('reader', idOf(name));
      if (key ? key !== API_KEY || !idOf(name) : body) return refusal(403, 'The API username or key is invalid.');
      if (!key && !forum.isPublic) return notFound();
      const instead = await forum.intercept(request, next);
      if (instead instanceof Response) c.res = instead;
    })
    .get(`/t/${TOPIC}.json`, (c) => {
      const first = posts.slice(0, 20).map((post) => shown(post, c.get('reader')));
      return c.json({ id: TOPIC, post_stream: { posts: first, stream: posts.map(({ id }) => id) } });
    })
    .get(`/t/${TOPIC}/posts.json`, (c) => {
      const asked = posts.filter(({ id }) => c.req.queries('post_ids[]').includes(String(id)));
      const found = asked.map((post) => shown(post, c.get('reader'), c.req.query('include_raw')));
      return c.json({ id: TOPIC, post_stream: { posts: found } });
    })
    .get('/u/:file', (c) => {
      const id = idOf(c.req.param('file').replace(/\.json$/, ''));
      return id ? c.json({ user: { id, username: users.get(id) } }) : notFound();
    })
    .get('/posts/:id/revisions/:file', (c) => {
      const { editors } = posts.find(({ id }) => id === Number(c.req.param('id')));
      const number = Number.parseInt(c.req.param('file'), 10) || editors.length + 1;
      if (!forum.showsHistory) return refusal(403, 'You may not see that.');
      if (!editors[number - 2]) return notFound();
      const username = users.get(editors[number - 2]).toLowerCase();
      return c.json({ username, current_revision: number, previous_revision: number > 2 ? number - 1 : null });
    })
    .post('/posts.json', async (c) => {
      const { topic_id, raw, reply_to_post_number = null, ...unknown } = await c.req.json();
      if (topic_id !== TOPIC || Object.keys(unknown).length > 0)
        return refusal(422, 'That is not a reply to the topic.');
      if (raw.length < 20 || raw.length > 32_000) return refusal(422, 'The body is too short or too long.');
      const post = forum.write(users.get(c.get('reader')), raw, { reply_to_post_number });
      return c.json(shown(post, c.get('reader'), true));
    });

  const server = serve({ fetch: app.fetch, port: 0, hostname: '127.0.0.1', overrideGlobalObjects: false });
  await once(server, 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  const url = `http://127.0.0.1:${server.address().port}`;
  const env = { LEDGER_DISCOURSE_URL: url, LEDGER_DISCOURSE_API_KEY: API_KEY, LEDGER_DISCOURSE_USERNAME: 'dicebot' };
  return Object.assign(forum, { url, env, refusal });
}
