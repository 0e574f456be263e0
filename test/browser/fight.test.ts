import { expect, it } from 'vitest';
import { describeInBrowser, misfitsOn, serveService, testBrowser, violationsOn } from '../support/browser.ts';
import { FIGHTERS, fightOn } from '../support/fights.ts';
import { testDatabase } from '../support/service.ts';

const service = await serveService(await testDatabase());
const browser = testBrowser();

/** A small phone at the table. The page itself counts each tap; keys go only to a box that was tapped. */
async function phoneOf(game, { token }) {
  const page = await browser.newPage({
    viewport: { width: 360, height: 740 },
    hasTouch: true,
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  await page.goto(`${service.url}/g/${game.id}/join#${token}`);
  await page.waitForURL(/\/g\/\w+$/);
  await page.addInitScript(
    `addEventListener('pointerdown', () => (sessionStorage.taps = +(sessionStorage.taps ?? 0) + 1))`,
  );
  await page.reload();
  const button = (name) => page.getByRole('button', { name, exact: true });
  return {
    page,
    taps: () => page.evaluate('Number(sessionStorage.taps)'),
    async send(name) {
      const before = page.url();
      await button(name).first().tap();
      await page.waitForURL((url) => url.href !== before);
    },
    async copy(name) {
      await button(name).tap();
      await page.getByText('Copied').waitFor();
      return page.evaluate('navigator.clipboard.readText()');
    },
  };
}

describeInBrowser('a fight on a phone', () => {
  it.each(Object.keys(FIGHTERS))('takes a player 4 taps a turn, and a GM 8 a round, in %s', async (ruleset) => {
    const game = await fightOn(service, ruleset);
    const ana = await phoneOf(game, game.seats.Ana);

    await ana.page.locator('.turn-card').getByText('Ghoul 2').tap();
    await ana.send(FIGHTERS[ruleset].button);
    await ana.send('End turn');
    const post = await ana.copy('Copy BBCode');

    expect(post).toMatch(/^Entry \d+: Mira .*Bolt.*Ghoul 2[\s\S]*Entry \d+: Mira ends their turn/);
    expect(await ana.taps()).toBe(4);

    const gm = await phoneOf(game, game.gm);
    if ((await game.gm.state()).prompts.some(({ kind }) => kind === 'harm')) await gm.send('Apply');
    for (const [name, typed] of Object.entries({ Mira: '4', Tobin: '1d6', Wren: '2' })) {
      await gm.page.getByLabel(`Harm or healing for ${name}`).tap();
      await gm.page.keyboard.type(typed);
    }
    await gm.send('Deal harm');
    await gm.send(/^End round 1/);
    const summary = await gm.copy('Copy the summary as Markdown');

    expect(summary).toMatch(/^\*\*Round 2\*\*[\s\S]*\*\*Wren\*\*.*(Body|HP) 28\b/);
    expect(await gm.taps()).toBeLessThanOrEqual(8);
    expect([...gm.page.problems, ...ana.page.problems]).toEqual([]);
  });

  it('fits long names, has controls that a thumb can hit, and gives axe nothing', async () => {
    const game = await fightOn(service, 'totem', { houseRules: { answerWithinHours: 24 } });
    await game.gm.send({ type: 'add-foe', name: 'W'.repeat(80), hp: 5 });
    await game.gm.send({ type: 'tag', targets: ['Mira', 'Ghoul 1'], tag: 'M'.repeat(80), rounds: 2 });
    await game.gm.send({ type: 'call', casters: ['Mira'], dice: 'd20', label: 'Dodge' });
    await game.seats.Ana.send({ type: 'harm', targets: ['Ghoul 2'], amount: 3 });
    const { entry } = await game.gm.send({ type: 'harm', targets: ['Ghoul 1'], dice: '1d6+7' });
    const [gm, ana] = [await phoneOf(game, game.gm), await phoneOf(game, game.seats.Ana)];
    const table = gm.page.url();

    const found = [];
    for (const [{ page }, path] of [
      [ana, ''],
      [gm, `?done=${entry.seq - 1},${entry.seq}`],
      [gm, '/do/initiative'],
      [gm, `/do/amend?entry=${entry.seq}`],
    ]) {
      await page.goto(table + path);
      found.push(...[...(await misfitsOn(page)), ...(await violationsOn(page))].map((line) => `${path} ${line}`));
    }

    expect(found).toEqual([]);
  });
});
