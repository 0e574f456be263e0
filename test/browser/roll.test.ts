import { expect, it } from 'vitest';
import { createClient } from '../../src/client/client.ts';
import { playSample } from '../../src/client/sample.ts';
import { canonical } from '../../src/core/proof/bytes.ts';
import { RULESETS } from '../../src/core/rulesets/registry.ts';
import { markRestore } from '../../src/ledger/owed.ts';
import { describeInBrowser, serveService, testBrowser, violationsOn } from '../support/browser.ts';
import { HOSTILE, pathOf, serveCopy, threeRolls, verdictOn, withChangedDie } from '../support/proof-scenes.ts';
import { newGame, OPERATOR_KEY, testDatabase } from '../support/service.ts';

const browser = testBrowser();
const [database, elsewhere] = [await testDatabase(), await testDatabase()];
const service = await serveService(database);
const game = await threeRolls(service);

async function open(link, prepare, options) {
  const page = await browser.newPage(options);
  await prepare?.(page);
  await page.goto(link);
  return page;
}

/** Stands in for a server that edits its HTML, and serves the true log. */
const editingHtml = (edit) => (page) =>
  page.route(/\/g\/\w+\/\d+/, async (route) => {
    const response = await route.fetch();
    const html = await response.text();
    expect(edit(html)).not.toBe(html);
    await route.fulfill({ response, body: edit(html) });
  });

const diceOn = (page) => page.locator('.hero .die title').allTextContents();
const named = ({ roll }) => roll.dice.map(([sides, face]) => `d${sides}: ${face}`);

describeInBrowser('an entry’s page in a browser', () => {
  it('verifies a true roll and its pin, in any time zone, with nothing for axe or the policy to report', async () => {
    const page = await open(game.roll.link, undefined, { timezoneId: 'Asia/Tokyo', locale: 'ja' });

    expect(await verdictOn(page)).toEqual({
      verdict: 'verified',
      text: expect.stringContaining('Checked 6 entries, 3 rolls and 1 link'),
    });
    expect(await diceOn(page)).toEqual(named(game.roll.entry));
    expect(await violationsOn(page)).toEqual([]);
    expect(page.problems).toEqual([]);
  });

  it.each(RULESETS)('verifies the last roll of the $id sample', async (ruleset) => {
    const { receipts } = await playSample(createClient({ url: service.url, token: OPERATOR_KEY }), ruleset);
    const page = await open(receipts.findLast(({ entry }) => entry.roll).link);

    expect((await verdictOn(page)).verdict).toBe('verified');
  });

  it('turns red on a server that holds and signs a changed die', async () => {
    const { id, roll } = await threeRolls(service);
    const forged = withChangedDie(roll.entry);
    const forge = (item) => (item.seq === forged.seq ? { ...item, entry: canonical(forged) } : item);
    const forger = await serveCopy(database, elsewhere, id, 5, forge);
    const page = await open(forger.url + pathOf(roll.link));

    expect(await verdictOn(page)).toEqual({
      verdict: 'tampered',
      text: expect.stringMatching(/Entry 4 fails the check. Its dice are not/),
    });
    expect(await diceOn(page)).toEqual(named(forged));
    expect(await violationsOn(page)).toEqual([]);
  });

  it('turns red on a server that rewrote history behind the pin and says nothing of it', async () => {
    const { id, roll, seats } = await threeRolls(service);
    const forger = await serveCopy(database, elsewhere, id, 2);
    const ana = forger.client.game(id, seats.Ana.token);
    await ana.send({ type: 'roll', dice: 'd20', label: 'Something harmless' });
    const again = await ana.send({ ...roll.entry.command, note: 'Up the wall' });
    const quiet = editingHtml((html) => html.replace(/<div class="alarm".*?<\/div>/, ''));

    expect((await verdictOn(await open(again.link))).verdict).toBe('verified');
    expect(await verdictOn(await open(forger.url + pathOf(roll.link), quiet))).toEqual({
      verdict: 'tampered',
      text: expect.stringContaining('not what it was when the link was made'),
    });
  });

  it.each([
    ['pips', (html) => html.replace(/class="pips" d="/, '$&M9 9h.01')],
    ['words', (html) => html.replace('<h1>Climb', '<h1>Fly')],
    ['note', (html) => html.replace('">Up the wall', '">Down the well')],
  ])('turns red, and shows the truth, when only the page lies about the %s', async (_, edit) => {
    const page = await open(game.roll.link, editingHtml(edit));

    expect(await verdictOn(page)).toEqual({ verdict: 'tampered', text: expect.stringContaining('did not show') });
    expect(await page.locator('.hero').innerHTML()).not.toMatch(/M9 9h|Fly|Down the well/);
  });

  it('shows a wrong pin loudly, with script and without', async () => {
    const wrong = game.roll.link.replace(/r=.*/, `r=${'A'.repeat(22)}`);
    const plain = await open(wrong, undefined, { javaScriptEnabled: false });

    expect(await plain.getByRole('alert').innerText()).toContain('This link does not match the log');
    expect((await verdictOn(await open(wrong))).verdict).toBe('tampered');
  });

  it('says that a pin is cut off, and still verifies the log', async () => {
    const { verdict, text } = await verdictOn(await open(game.roll.link.slice(0, -4)));

    expect([verdict, text]).toEqual(['verified', expect.stringMatching(/0 links.*cut off/s)]);
    expect(text).not.toContain('pinned it');
  });

  it('cannot verify while the log cannot be fetched, and can when tried again', async () => {
    const page = await open(game.roll.link, (one) => one.context().route(/entries\.json/, (route) => route.abort()));
    expect((await verdictOn(page)).verdict).toBe('unverifiable');

    await page.context().unrouteAll();
    await page.getByRole('button', { name: 'Try again' }).click();

    expect((await verdictOn(page)).verdict).toBe('verified');
  });

  it('asks before it fetches a very long game', async () => {
    const long = editingHtml((html) => html.replace('data-entries="6"', 'data-entries="90000"'));
    const page = await open(game.roll.link, long);
    expect(await page.locator('.verdict').innerText()).toContain('all 90,000 entries');

    await page.getByRole('button', { name: 'Check it now' }).click();

    expect((await verdictOn(page)).verdict).toBe('verified');
  });

  it.each(['BBCode', 'Markdown'])('copies the entry as %s', async (name) => {
    const page = await open(game.roll.link, undefined, { permissions: ['clipboard-read', 'clipboard-write'] });

    await page.getByRole('button', { name: `Copy ${name}` }).click();

    await expect
      .poll(() => page.evaluate(() => navigator.clipboard.readText()), { timeout: 10_000 })
      .toBe(await game.gm.snippet(4, name.toLowerCase()));
  });

  it('accuses nobody when the game moves on between the page and the check', async () => {
    const { gm, seats, roll } = await threeRolls(service);
    const moveOn = async (route) => {
      await seats.Ana.send({ type: 'roll', dice: 'd4' });
      await gm.send({ type: 'redact', entry: roll.entry.seq });
      await gm.send({ type: 'void', entry: roll.entry.seq });
      await route.continue();
    };
    const page = await open(roll.link, (one) => one.context().route(/entries\.json/, moveOn));

    expect((await verdictOn(page)).verdict).toBe('verified');
    expect(await page.locator('.lead').innerText()).toContain('Voided in #8');
    expect(await page.locator('.lead').innerText()).not.toContain('Up the wall');
  });

  it('verifies a private game for a seat, keeping hostile names and notes as text', async () => {
    const { id, gm, seats } = await newGame(service, 'spirit', {
      name: HOSTILE,
      players: [HOSTILE],
      visibility: 'private',
    });
    const note = `${HOSTILE}\r\n\n  &amp; 火🔥`;
    const { link, entry } = await seats[HOSTILE].send({ type: 'roll', dice: '4dF', label: HOSTILE, note });
    await seats[HOSTILE].send({ type: 'dispute', entry: entry.seq, note });
    await gm.send({ type: 'rule', entry: entry.seq, verdict: 'stands', note });
    const cookie = { name: `seat-${id}`, value: gm.token, domain: '127.0.0.1', path: `/g/${id}` };
    const page = await open(link, (one) => one.context().addCookies([cookie]));

    expect((await verdictOn(page)).verdict).toBe('verified');
    expect(await page.locator('h1').innerText()).toBe(HOSTILE);
    expect(await page.locator('.said').allTextContents()).toEqual(new Array(3).fill(expect.stringContaining(HOSTILE)));
    expect(await page.locator('img, body script').count()).toBe(0);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
    expect(await violationsOn(page)).toEqual([]);
    expect(page.problems).toEqual([]);
  });

  it('shows a restore in its verdict, and never calls a link that was lost in it tampered', async () => {
    const { id, gm, roll } = await threeRolls(service);
    const copy = await serveCopy(database, elsewhere, id, 2);
    await markRestore(copy.services.ledger, id, '2020-01-02T03:04:05.000Z');
    const { link } = await copy.client.game(id, gm.token).send({ type: 'roll', dice: 'd20' });

    expect(await verdictOn(await open(copy.url + pathOf(roll.link)))).toEqual({
      verdict: 'unverifiable',
      text: expect.stringContaining('from a backup of 2020-01-02. The link to entry 4 may be to one that was lost'),
    });
    expect(await verdictOn(await open(link))).toEqual({
      verdict: 'verified',
      text: expect.stringMatching(/^Verified, with a restore[\s\S]*at entry 3, from a backup of 2020-01-02/),
    });
  });

  it('draws initiative, sealed and opened hit points and an amendment as the server did', async () => {
    const { gm } = await newGame(service);
    const receipts = [
      await gm.send({ type: 'add-foe', name: 'Ghoul', count: 2, hp: 3 }),
      await gm.send({ type: 'initiative', dice: '2d6kh1', bonuses: { 'Ghoul 1': -1 } }),
      await gm.send({ type: 'harm', targets: ['Ghoul 1'], amount: 1 }),
      await gm.send({ type: 'amend', entry: 5, command: { type: 'harm', targets: ['Ghoul 2'], amount: 3 } }),
      await gm.entry(7),
    ];
    const page = await browser.newPage();

    for (const { link } of receipts) {
      await page.goto(link);
      expect((await verdictOn(page)).verdict, link).toBe('verified');
    }
    expect(await page.locator('.seals dt').innerText()).toBe('Ghoul 2: 3 hit points');
  });

  it('verifies a secret roll’s page and its reveal’s, each with the revealed dice', async () => {
    const { gm, seats } = await newGame(service);
    const secret = await seats.Ana.send({ type: 'secret-roll', dice: '2d12' });
    expect((await verdictOn(await open(secret.link))).text).toContain('Its dice cannot be checked until');
    const reveal = await gm.send({ type: 'reveal', entry: secret.entry.seq });

    for (const { link } of [secret, reveal]) {
      const page = await open(link);
      expect((await verdictOn(page)).verdict).toBe('verified');
      expect(await page.locator('.tray .die:not(.sealed) title').allTextContents()).toEqual(
        named({ roll: reveal.entry.events[0] }),
      );
    }
  });
});
