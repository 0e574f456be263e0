// A program written against the installed package. `.ci/check-package` compiles it strictly, then runs it.
import assert from 'node:assert/strict';
import * as everything from 'casting-ledger';
import { audit } from 'casting-ledger/audit';
import { ApiError, createClient, exportGame, type WebhookPayload } from 'casting-ledger/client';
import { applyEntry, BEFORE_CREATION, decide, entryText, prepare, Refusal } from 'casting-ledger/core';

const url = String(process.argv[2]);
const operator = createClient({ url, token: process.env.LEDGER_OPERATOR_KEY });
const { id, token } = await operator.createGame({ name: 'Installed', ruleset: 'totem' });
const game = operator.game<'totem'>(id, token);
const { link, text, entry } = await game.send({ type: 'roll', dice: '2d6+3' });
await assert.rejects(game.send({ type: 'roll', dice: 'd' }), ApiError);
// @ts-expect-error The types are real ones, and not `any`.
assert.equal(entry.noSuchField, undefined);

const { casters } = await game.send({ type: 'add-caster', name: 'Wren', sheet: { hpMax: 18 } });
const hp: number | undefined = casters[0]?.sheet.hp;
const [result] = (await game.post({ ref: 'https://forum.example/1', text: '[[1d2*0+4]]' })).results;
assert.ok(result && 'receipt' in result);
const ref: string | undefined = result.receipt.entry.command.ref;
const total: number | undefined = result.receipt.entry.events.find((event) => event.type === 'rolled')?.total;
assert.deepEqual([hp, ref, total], [18, 'https://forum.example/1', 4]);
// @ts-expect-error A totem game has no such command,
await assert.rejects(game.send({ type: 'bind', caster: 'Wren', spell: 'Bolt' }), ApiError);
// @ts-expect-error a roll has no such field,
await assert.rejects(game.send({ type: 'roll', dice: '2d6', lable: 'Climb' }), ApiError);
// @ts-expect-error and its sheets have no Spirit.
assert.equal(casters[0]?.sheet.spirit, undefined);
const view = await operator.game(id, token).state();
assert.equal(view.ruleset === 'totem' && view.casters[0]?.sheet.hpMax, 18);
const booked = await operator.createGame({ name: 'Booked', ruleset: 'custom', rulebook: '5e' });
const custom = operator.game<'custom'>(booked.id, booked.token);
await custom.send({ type: 'add-caster', name: 'Mira', sheet: { class: 'wizard', spells: ['Fire Bolt'] } });
const did = await custom.send({ type: 'do', caster: 'Mira', action: 'cast', with: { spell: 'Fire Bolt' } });
assert.equal(did.entry.events.find((event) => event.type === 'did')?.action satisfies string | undefined, 'cast');
const heard = (payload: WebhookPayload): string | undefined =>
  payload.type === 'ledger.entry' ? payload.data.entry.command.ref : undefined;
assert.equal(heard({ type: 'ledger.entry', timestamp: '', data: { game: id, ...result.receipt } }), ref);

const exported = await exportGame(game);
assert.equal((await audit(exported, { links: [link] })).verdict, 'verified');
assert.equal(everything.audit, audit);

const state = exported.records.map((record) => record.entry).reduce(applyEntry, BEFORE_CREATION);
assert.equal(entryText(state, entry), text);
const { command, seat } = prepare(state, 1, { type: 'roll', dice: '3d6' });
const events = decide(state, command, { seat, now: state.at, dice: () => 4 });
assert.ok(!(events instanceof Refusal));
assert.deepEqual(
  events.map((event) => 'total' in event && event.total),
  [12],
);

for (const page of [url, `${url}/docs`, `${url}/g/${id}`, link]) {
  const response = await fetch(page);
  assert.equal(response.status, 200, page);
  const assets = [...(await response.text()).matchAll(/"(\/assets\/[^"]+)"/g)].map(([, path]) => url + path);
  assert.ok(assets.length > 0, page);
  for (const asset of assets) assert.equal((await fetch(asset)).status, 200, asset);
}
console.log('The installed package serves, plays, verifies and has types.');
