import { once } from 'node:events';
import { createServer } from 'node:http';
import { text as readText } from 'node:stream/consumers';
import { afterAll, describe, expect, test } from 'vitest';
import { pages } from '../../src/http/pages/index.ts';
import { newGame, OPERATOR_KEY, startService, testDatabase } from '../support/service.ts';

/** Every GET route of the OpenAPI document, and every page of the app, read by those who must learn nothing. */

const service = startService(await testDatabase(), { now: () => new Date('2026-01-01T12:00:00.000Z') });
const { body: openapi } = await service.request('GET', '/openapi.json');

const delivered = [];
const receiver = createServer(async (request, response) => {
  delivered.push({ path: 'a webhook', text: await readText(request) });
  response.end();
});
await once(receiver.listen(0, '127.0.0.1'), 'listening');
afterAll(() => void receiver.close());
const hookUrl = `http://127.0.0.1:${receiver.address().port}/`;

async function gameWithSecrets(settings) {
  const game = await newGame(service, 'spirit', settings);
  const { gm, seats } = game;
  const hook = await service.request('POST', `${game.path}/webhooks`, { token: gm.token, body: { url: hookUrl } });
  await gm.send({ type: 'add-caster', name: 'Mira', seat: 'Ana' });
  const { entry: noted, note } = await seats.Ana.send({ type: 'roll', dice: 'd6', note: 'regretted-words' });
  const { entry, secret } = await seats.Ana.send({
    type: 'secret-roll',
    dice: '3d997+700000',
    label: 'hidden-label',
    note: 'hidden-note',
    ref: 'https://forum.example/hidden-post',
  });
  await seats.Ana.send({ type: 'roll', dice: 'd6' });
  await seats.Bo.send({ type: 'dispute', entry: entry.seq });
  await gm.send({ type: 'void', entry: noted.seq });
  const last = (await gm.send({ type: 'redact', entry: noted.seq })).entry.seq;
  await service.idle();
  const seqs = Array.from({ length: last + 1 }, (_, seq) => seq);
  return { ...game, seqs, hook: hook.body.id, hidden: entry.seq, total: secret.total, salt: note.salt };
}

/** What to put in each parameter. One that is missing here fails the walk, so that a new route cannot be left out. */
const valuesFor = ({ id, seqs, hidden, hook, targets = ['Mira'] }) => ({
  game: [id],
  seq: seqs,
  at: seqs,
  about: seqs,
  from: [1, hidden],
  to: [seqs.length],
  size: [seqs.length],
  limit: [100],
  with: [seqs.join()],
  caster: targets,
  seat: ['Ana'],
  type: ['secret-roll', 'roll'],
  ref: ['https://forum.example/hidden-post'],
  wait: [0],
  webhook: [hook],
});

function fill(template, pattern, values) {
  const [marker, name] = pattern.exec(template) ?? [];
  if (!marker) return [template];
  if (!values[name]) throw new Error(`The walk has no value for ${name} in ${template}`);
  return values[name].flatMap((value) => fill(template.replace(marker, value), pattern, values));
}

/** Each route with its required parameters, then with each optional one, then with all of them. */
function apiRoutes(game) {
  return Object.entries(openapi.paths).flatMap(([path, { get }]) => {
    if (!get) return [];
    const query = get.parameters.filter((parameter) => parameter.in === 'query');
    const listed = Object.fromEntries(
      query.filter(({ schema }) => schema.enum).map(({ name, schema }) => [name, schema.enum]),
    );
    const required = query.filter((parameter) => parameter.required);
    const sets = [required, ...query.map((one) => [...new Set([...required, one])]), query];
    const templates = sets.map((set) => `${path}?${set.map(({ name }) => `${name}={${name}}`).join('&')}`);
    const values = { ...valuesFor(game), ...listed };
    return { path, urls: [...new Set(templates)].flatMap((template) => fill(template, /\{(\w+)\}/, values)) };
  });
}

function pageRoutes(game) {
  const paths = pages(service.services)
    .routes.filter(({ method, path }) => method === 'GET' && path.startsWith('/g/'))
    .map(({ path }) => path);
  const values = { ...valuesFor(game), id: [game.hook], type: ['reveal', 'redact', 'void'] };
  return [...new Set(paths)].map((path) => ({ path, urls: fill(path, /:(\w+)(?:\{[^/]*\})?\??/, values) }));
}

async function walk(game, token) {
  const answers = [];
  for (const { path, urls } of [...apiRoutes(game), ...pageRoutes(game)]) {
    for (const url of urls) {
      const as = url.startsWith('/g/') ? { headers: token && { Cookie: `seat-${game.id}=${token}` } } : { token };
      const { status, headers, text } = await service.request('GET', url, as);
      answers.push({ path, url, status, text: `${JSON.stringify([...headers])}\n${text}` });
    }
  }
  return answers;
}

const holding = (answers, trace) => [
  ...new Set(answers.filter(({ text }) => trace.test(text)).map(({ path }) => path)),
];

describe('a game with a secret roll and a redacted note', async () => {
  const game = await gameWithSecrets();
  const outsiders = {
    'another player': await walk(game, game.seats.Bo.token),
    'no token': await walk(game),
    'the operator': await walk(game, OPERATOR_KEY),
  };
  const asGm = await walk(game, game.gm.token);
  const sent = [...delivered];
  // The proof and salt can be learnt only from a reveal, so it comes after those walks.
  const [opened] = (await game.gm.send({ type: 'reveal', entry: game.hidden })).entry.events;
  const afterReveal = await walk(game);
  const SECRETS = [
    /hidden-label/,
    /hidden-note/,
    /hidden-post/,
    /d997|\[997,|"sides":997/,
    new RegExp(`\\b${game.total}\\b`),
  ];
  const SEAL = [new RegExp(opened.proof), new RegExp(opened.salt)];
  const REDACTED = [/regretted-words/, new RegExp(game.salt)];

  test('has every route answered for someone, so that the walk reads more than errors', () => {
    const answers = [...asGm, ...outsiders['the operator']];
    const answered = new Set(answers.filter(({ status }) => status < 400).map(({ path }) => path));

    expect(answers.filter(({ path, status }) => !answered.has(path) || status >= 500).map(({ url }) => url)).toEqual(
      [],
    );
    expect([...answered]).toEqual(expect.arrayContaining(['/v1/games/{game}/luck', '/g/:game']));
  });

  test.each(Object.keys(outsiders))('shows no trace of either to %s', (who) => {
    for (const trace of [...SECRETS, ...SEAL, ...REDACTED])
      expect(holding(outsiders[who], trace), `${trace}`).toEqual([]);
  });

  test('sends no trace of the secret roll to a webhook', () => {
    expect(holding(sent, /rolled-secretly/)).toEqual(['a webhook']);
    for (const trace of [...SECRETS, ...SEAL]) expect(holding(sent, trace), `${trace}`).toEqual([]);
  });

  test('shows a GM the secret roll, in the API and on a page, but not the redacted note', () => {
    for (const trace of SECRETS) expect(holding(asGm, trace), `${trace}`).toContain('/v1/games/{game}/entries/{seq}');
    expect(holding(asGm, SECRETS[0]).some((path) => path.startsWith('/g/:game/:seq'))).toBe(true);
    for (const trace of REDACTED) expect(holding(asGm, trace)).toEqual([]);
  });

  test('keeps it out of the snippets that a GM asks for, since they are for pasting', () => {
    const snippets = asGm.filter(({ url }) => url.includes('format='));

    expect(snippets.length).toBeGreaterThan(0);
    for (const trace of SECRETS) expect(holding(snippets, trace)).toEqual([]);
  });

  test('shows everyone all of it once it is revealed', () => {
    for (const trace of [...SECRETS, ...SEAL]) expect(holding(afterReveal, trace), `${trace}`).not.toEqual([]);
  });
});

describe('a game with a foe whose hit points are sealed', async () => {
  const game = await newGame(service, 'spirit');
  const { gm, seats, path } = game;
  const hooks = await Promise.all(
    ['standard', 'discord'].map((format) =>
      service.request('POST', `${path}/webhooks`, { token: gm.token, body: { url: hookUrl, format } }),
    ),
  );
  const bot = await gm.send({ type: 'add-seat', name: 'Bot', role: 'bot' });
  await gm.send({ type: 'add-caster', name: 'Mira', seat: 'Ana' });
  await gm.send({ type: 'start-scene', kind: 'encounter' });
  const added = await gm.send({ type: 'add-foe', name: 'Troll', hp: 737_911 });
  await gm.send({ type: 'set-house-rules', houseRules: { selfService: ['harm'] } });
  const { entry: hit } = await gm.send({ type: 'harm', targets: ['Troll'], amount: 3 });
  await gm.send({ type: 'amend', entry: hit.seq, command: { type: 'harm', targets: ['Troll'], amount: 4 } });

  /** Receipts, odds and refusals of what a player can send about the foe. */
  async function tries(token, as) {
    const bodies = [
      { type: 'harm', targets: ['Troll'], amount: 1 },
      { type: 'heal', targets: ['Troll'], dice: 'd4' },
      { type: 'end-turn', caster: 'Troll' },
      { type: 'open-foe', foes: [{ foe: added.foes[0].id, hp: 1, salt: '0'.repeat(64) }] },
    ];
    const answers = [];
    for (const body of bodies) {
      for (const route of ['odds', 'commands'])
        answers.push({
          path: route,
          ...(await service.request('POST', `${path}/${route}`, { token, body: { ...body, as } })),
        });
    }
    return answers;
  }
  const tried = [...(await tries(seats.Ana.token)), ...(await tries(bot.token, 'Ana')), ...(await tries())];
  await service.idle();
  const { seq: last } = await gm.state();
  const hidden = added.entry.seq;
  const seqs = [hidden, hit.seq, hit.seq + 1, last];
  const walked = { ...game, seqs, hidden, hook: hooks[0].body.id, targets: ['Troll'] };
  const outsiders = {
    'a player': await walk(walked, seats.Ana.token),
    'a bot': await walk(walked, bot.token),
    'a stranger': await walk(walked),
    'the operator': await walk(walked, OPERATOR_KEY),
    'receipts, odds and refusals': tried,
    'an export, even a GM’s': [{ path: 'export', text: JSON.stringify(await game.export()) }],
    webhooks: [...delivered],
  };
  const asGm = await walk(walked, gm.token);
  await gm.send({ type: 'remove-foe', foes: ['Troll'] });
  const opening = await game.anyone.entry(last + 2);
  const HP = /\b737,?911\b/;
  const SALT = new RegExp(opening.entry.command.foes[0].salt);

  test.each(Object.keys(outsiders))('leaves no trace of them for %s', (who) => {
    if (who !== 'the operator') expect(holding(outsiders[who], /Troll/)).not.toEqual([]);
    for (const trace of [HP, SALT]) expect(holding(outsiders[who], trace), `${trace}`).toEqual([]);
  });

  test('shows them to a GM, now and in the past, but not in what is for pasting', async () => {
    expect(holding(asGm, HP)).toEqual(expect.arrayContaining(['/v1/games/{game}', '/v1/games/{game}/entries/{seq}']));
    expect([added.foes[0].hp, (await gm.state(hidden)).foes[0].hp]).toEqual([737_911, 737_911]);
    expect(
      holding(
        asGm.filter(({ url }) => /format=|summary|replay/.test(url)),
        HP,
      ),
    ).toEqual([]);
    expect(holding(asGm, SALT)).toEqual([]);
  });

  test('shows them to everyone once they are opened, though not in a past state', async () => {
    expect(opening.text).toMatch(HP);
    expect((await game.anyone.state(hidden)).foes[0].hp).toBeNull();
  });
});

/** Each form carries a fresh idempotency key. */
const FORM_KEY = /[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}/g;

test('a private game answers outsiders on every route as a game that does not exist would', async () => {
  const game = await gameWithSecrets({ visibility: 'private', name: 'Cellar Club' });
  const stranger = await newGame(service, 'spirit', { players: [] });
  await game.gm.send({ type: 'remove-seat', seat: 'Bo' });
  const few = { ...game, seqs: [0, game.hidden] };
  const absent = 'f'.repeat(32);
  const about = async (id, token) =>
    (await walk({ ...few, id }, token))
      .filter(({ url }) => url.includes(id))
      .map(({ url, status, text }) => `${url} ${status} ${text}`.replaceAll(id, 'ID').replace(FORM_KEY, 'KEY'));
  const missing = await about(absent);

  expect(await about(game.id)).toEqual(missing);
  for (const token of [stranger.gm.token, game.seats.Bo.token])
    expect(await about(game.id, token)).toEqual(await about(absent, token));
  expect((await about(game.id, game.seats.Ana.token)).join()).toContain('Cellar Club');
});
