import { OPERATOR_KEY } from '../../support/service.ts';
import { encoded, inAscii, junkText, mutated, valueFor } from './values.ts';

const METHODS = ['GET', 'POST', 'PUT', 'PATCH', 'DELETE', 'OPTIONS'];

/** Mostly the one that should work; else another seat's, none, or nonsense. */
export function someToken(target, right) {
  const { random, state } = target.scene();
  if (random.chance(0.6)) return right;
  const others = [target.tokenOf(random.int(1, state.seats.length)), OPERATOR_KEY, undefined];
  return random.pick([...others, inAscii(junkText(random), random), `seat${random.int(0, 999)}_${'0'.repeat(40)}`]);
}

/** With `spoil` at 0 it is as the document says; else that is the chance that each part of it is not. */
function requestFor(target, document, template, operation, spoil) {
  const scene = target.scene();
  const { random } = scene;
  const ids = { game: target.id, webhook: target.hooks.at(-1), wait: 0 };
  const request = { path: template, query: [], headers: {} };
  for (const { name, in: place, required, schema } of operation.parameters ?? []) {
    if (!required && random.chance(spoil ? 0.5 : 0.8)) continue;
    const right = name === 'If-Match' ? `"${scene.state.seq}"` : (ids[name] ?? valueFor(schema, scene, name));
    const text = inAscii(random.chance(name === 'game' ? spoil / 4 : spoil) ? junkText(random) : String(right), random);
    if (place === 'path') request.path = request.path.replace(`{${name}}`, () => text);
    else if (place === 'header') request.headers[name] = text;
    else request.query.push(...Array(random.chance(spoil / 4) ? 2 : 1).fill(`${name}=${text}`));
  }
  if (random.chance(spoil / 4)) request.query.push(`${inAscii(junkText(random), random)}=1`);
  const reference = operation.requestBody?.content['application/json'].schema.$ref;
  if (reference) {
    // The document's `Command` is any command of any ruleset. Those have a fuzz of their own.
    const name = reference.split('/').at(-1);
    const body = name === 'Command' ? { type: 'roll', dice: 'd6' } : valueFor(document.components.schemas[name], scene);
    request.body = spoil ? encoded(random.chance(0.6) ? mutated(body, random) : body, random) : JSON.stringify(body);
  }
  return request;
}

/** Every operation of the OpenAPI document. */
export async function fuzzApi(target) {
  const { random } = target;
  const { body: document } = await target.send('GET /openapi.json', 'GET', '/openapi.json');
  for (const [template, operations] of Object.entries(document.paths)) {
    for (const [verb, operation] of Object.entries(operations)) {
      const route = `${verb.toUpperCase()} ${template}`;
      const right = template === '/v1/games' ? OPERATOR_KEY : target.tokenOf(1);
      if (template.includes('/webhooks')) await target.renewHook();
      for (const spoil of [0, 0.2, 0.5, 0.8]) {
        const { path, query, headers, body } = requestFor(target, document, template, operation, spoil);
        const method = random.chance(spoil / 10) ? random.pick(METHODS) : verb.toUpperCase();
        await target.send(route, method, `${path}?${query.join('&')}`, {
          token: spoil ? someToken(target, right) : right,
          headers,
          body: method === 'GET' ? undefined : body,
        });
      }
    }
  }
}
