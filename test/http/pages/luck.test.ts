import { describe, expect, it } from 'vitest';
import { poolHistory, WINDOW } from '../../../src/present/pool-history.ts';
import { describeInBrowser, serveService, testBrowser, violationsOn } from '../../support/browser.ts';
import { cookieOf, HOSTILE } from '../../support/proof-scenes.ts';
import { countingStore, newGame, testDatabase } from '../../support/service.ts';

const browser = testBrowser();
const database = await testDatabase();
const service = await serveService(database);

const game = await newGame(service, 'spirit', { players: ['Ana', HOSTILE] });
await game.gm.send({ type: 'add-caster', name: HOSTILE, seat: 'Ana', sheet: { body: 9 } });
await game.gm.send({ type: 'change', casters: [HOSTILE], by: { body: -4 } });
await game.seats.Ana.send({ type: 'roll', dice: '60d6' });
await game.seats[HOSTILE].send({ type: 'roll', dice: 'd20+d100' });
await game.seats.Ana.send({ type: 'secret-roll', dice: '9d12' });

const get = (query, headers) => service.request('GET', `/g/${game.id}/luck${query}`, { headers });
const charted = ({ text }) => [...new Set(text.match(/(?<=Faces of the )d\d+/g))];

describe('the luck page', () => {
  it('charts the dice of the table or of one seat, and no secret roll even for the GM', async () => {
    expect(charted(await get('', cookieOf(game.id, game.gm.token)))).toEqual(['d6', 'd20', 'd100']);
    expect(charted(await get('?seat=2'))).toEqual(['d6']);
    expect(charted(await get('?seat=ana&utm_source=forum'))).toEqual(['d6']);
  });

  it('charts a caster’s pools, up to any entry', async () => {
    expect((await get('')).text).toContain('Body from entry 3 to 7: from 9 to 5, lowest 5, highest 9');
    expect((await get('?to=3')).text).toContain('Body from entry 3 to 3: from 9 to 9');
    expect((await get('?to=1')).text).toContain('not in the game in entries 0 to 1');
  });

  it('refuses what it cannot chart', async () => {
    for (const query of ['?seat=nobody', '?seat=0', '?caster=nobody', '?to=-1', '?to=x']) {
      expect([404, 409, 422]).toContain((await get(query)).status);
    }
  });

  it('is served for a game with no roll and no caster, unless it is private', async () => {
    const { id, gm } = await newGame(service, 'totem', { visibility: 'private' });
    const { text } = await service.request('GET', `/g/${id}/luck`, { headers: cookieOf(id, gm.token) });

    expect(text).toContain('no dice so far');
    expect((await service.request('GET', `/g/${id}/luck`)).status).toBe(404);
  });

  it('reads one window of a longer game for the pools, in two requests', async () => {
    const { id, gm } = await newGame(service, 'spirit', { players: [] });
    await gm.send({ type: 'add-caster', name: 'Mira', sheet: { body: 500 } });
    for (let seq = 2; seq <= 300; seq++) await gm.send({ type: 'change', casters: ['Mira'], by: { body: -1 } });
    await service.idle();
    const { store, calls } = countingStore(database);

    const { lines } = await poolHistory(store, await service.services.ledger.games.current(id), 'c_1', 300);

    const { points } = lines.find(({ label }) => label === 'Body');
    expect([points.length, points[0], points.at(-1)]).toEqual([
      WINDOW,
      { seq: 45, value: 456 },
      { seq: 300, value: 201 },
    ]);
    expect(calls).toEqual(['Query', 'Query']);
  });
});

describeInBrowser('the luck page in a browser', () => {
  it('fits a phone, keeps hostile names as text, and gives axe nothing to report', async () => {
    const page = await browser.newPage();
    await page.goto(`${service.url}/g/${game.id}/luck`);
    await page.getByText('The numbers').first().click();

    expect(await page.locator('.seat-luck h3 a').allTextContents()).toEqual(['Ana', HOSTILE]);
    expect(await page.locator('img, body script').count()).toBe(0);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
    expect(await violationsOn(page)).toEqual([]);
    expect(page.problems).toEqual([]);
  });
});
