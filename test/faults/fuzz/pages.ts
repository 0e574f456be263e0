import { branchName, fill, rowsName } from '../../../src/http/pages/form/draft.ts';
import { pages } from '../../../src/http/pages/index.ts';
import { reactionsIn } from '../../../src/http/pages/table/send-roster.ts';
import { joinLinkOf } from '../../support/discord.ts';
import { OPERATOR_KEY } from '../../support/service.ts';
import { someToken } from './api.ts';
import { commandsOf, spareGm } from './commands.ts';
import { inAscii, junkText, valueFor } from './values.ts';

/** The pages have no schema of their own. These are the parameters that any of them reads. */
const QUERY = {
  type: 'object',
  properties: {
    ...Object.fromEntries(['at', 'done', 'from', 'about'].map((name) => [name, { type: 'integer', minimum: 0 }])),
    ...Object.fromEntries(['caster', 'seat', 'type', 'pin', 'v'].map((name) => [name, { type: 'string' }])),
  },
};

/** What each form holds, by the last part of its route. One that is not listed has no fields. */
const FORMS = {
  '': () => ({ name: 'From a form', ruleset: 'totem', visibility: 'private', gmName: 'GM', _operator: OPERATOR_KEY }),
  ':game': (target) => ({
    _do: 'next-round',
    _seen: reactionsIn(target.scene().state)
      .map(({ id }) => id)
      .join(' '),
  }),
  join: (target) => ({ link: joinLinkOf(target, { token: target.tokenOf(1) }) }),
  reset: () => ({ seat: '1', _operator: OPERATOR_KEY }),
  webhooks: (target) => ({ url: target.scene().receiver.url }),
  type: () => ({ line: '/roll 2d6 Climb note=Up' }),
  post: () => ({ text: 'Up. [roll=Climb]2d6[/roll]\n/r d6', _do: 'send' }),
  rulebook: () => ({ rulebook: 'mana', _do: 'check' }),
  spells: () => ({ q: 'fire', spells: 'Shield', _do: 'redraw' }),
  import: () => ({ pasted: 'Name,Level,School,Might,Range,Area,Duration\nImported,1,Fire,1,0,0,0' }),
  resend: () => ({ from: '0' }),
  rotate: () => ({ overlapHours: '1' }),
};

function typedIn(schema, value) {
  const draft = new Map();
  fill(draft, '', schema, value);
  return [...draft].flatMap(([name, texts]) => texts.map((text) => [name, text]));
}

/** A form with a wrong value, or with a button or a row that the page did not offer. */
function spoiled(fields, random) {
  const [name = 'name'] = random.pick(fields) ?? [];
  const list = name.replace(/(\.\d+.*|:rows|:is)$/, '');
  const junk = junkText(random);
  const extra = random.pick([
    [name, junk],
    [name, junk],
    [name, junk],
    ['_do', random.pick([`add:${list}`, `remove:${list}.0`, `add:${junk}`, 'odds', junk])],
    [random.pick([rowsName(list), branchName(list), '_key', junk]), random.pick([junk, '0', '999999'])],
  ]);
  return [...fields.filter(() => random.chance(0.95)), extra];
}

function open(target, route, path, fields, spoil) {
  const { random } = target;
  const [method] = route.split(' ');
  const token = spoil ? someToken(target, target.tokenOf(1)) : target.tokenOf(1);
  const headers = { Cookie: `seat-${target.id}=${token ?? ''}`, 'Sec-Fetch-Site': 'same-origin' };
  if (spoil && random.chance(0.2)) {
    headers[random.pick(['Origin', 'Sec-Fetch-Site', 'Cookie', 'If-None-Match'])] = inAscii(junkText(random), random);
  }
  const text = new URLSearchParams(spoil ? spoiled(fields, random) : fields).toString();
  if (method === 'GET') return target.send(route, method, `${path}?${text}`, { headers });
  return target.send(route, method, path, { headers, body: text });
}

/** As the pages themselves list them, so that a new one is fuzzed too. */
export function pageRoutes(services) {
  const routes = pages(services).routes.map(({ method, path }) => `${method} ${path}`);
  return [...new Set(routes.filter((route) => !route.includes('*'))), 'GET /docs'];
}

export async function fuzzPages(target) {
  const { random } = target;
  for (const route of pageRoutes(target.services)) {
    const [method, template] = route.split(' ');
    if (template.includes('/webhooks')) await target.renewHook();
    for (const spoil of [false, true, true]) {
      const scene = target.scene({ optional: spoil ? 0.15 : 0 });
      const seq = random.int(0, scene.state.seq);
      const right = { game: target.id, id: target.hooks.at(-1), seq, name: 'site.css', type: 'roll' };
      const path = template.replace(/:(\w+)[^/]*/g, (_, name) =>
        spoil && random.chance(0.15) ? inAscii(junkText(random), random) : right[name],
      );
      const fields = method === 'GET' ? valueFor(QUERY, scene) : FORMS[template.split('/').at(-1)]?.(target);
      await open(target, route, path, Object.entries(fields ?? {}), spoil);
    }
  }
}

/** Each command's form, filled in from its schema: opened from a link, sent, and then its entry's page. */
export async function fuzzForms(target) {
  const { random } = target;
  const base = `/g/${target.id}`;
  for (const { type, json } of commandsOf(target)) {
    const fields = typedIn(json, spareGm(valueFor(json, target.scene())));
    const spoil = () => type !== 'remove-seat' && random.chance(0.5);
    await open(target, 'GET /g/:game/do/:type', `${base}/do/${type}`, fields, spoil());
    await open(target, 'POST /g/:game/do/:type', `${base}/do/${type}`, fields, spoil());
    const seq = random.int(0, target.scene().state.seq);
    await open(target, 'GET /g/:game/:seq{[0-9]+}', `${base}/${seq}`, [], false);
  }
}
