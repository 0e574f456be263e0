import { describe, expect, it } from 'vitest';
import { markRestore } from '../../../src/ledger/owed.ts';
import { seated } from '../../support/pages.ts';
import { serveCopy } from '../../support/proof-scenes.ts';
import { newGame, startService, testDatabase } from '../../support/service.ts';

const [database, elsewhere] = [await testDatabase(), await testDatabase()];
const service = startService(database);
const game = await newGame(service);
await markRestore(service.services.ledger, game.id, '2020-01-02T03:04:05.000Z');
await game.gm.send({ type: 'roll', dice: '1d6' });
const reader = await seated(service, game);

const OTHER_PIN = 'A'.repeat(22);
const previewOf = (page) =>
  page
    .all('meta[property^="og:"]')
    .map((tag) => tag.getAttribute('content'))
    .join(' ');

describe('a game that was restored at entry 3', () => {
  it.each([3, 4, 99])(
    'says that a failing link to entry %i may have been lost, on the page and in its preview',
    async (seq) => {
      const page = await reader.open(`/${seq}?r=${OTHER_PIN}`);

      for (const text of [page.text(), previewOf(page)]) {
        expect(text).toContain(`from a backup of 2020-01-02. The link to entry ${seq} may be to one that was lost`);
        expect(text).not.toMatch(/altered|does not match/);
      }
      expect([page.status, page.all('.alarm')]).toEqual([seq === 99 ? 404 : 200, []]);
    },
  );

  it('still raises the alarm for a link that fails before the restore', async () => {
    expect((await reader.open(`/2?r=${OTHER_PIN}`)).text('.alarm strong')).toBe('This link does not match the log');
  });

  it('shows the restore on the table and the timeline, however long ago it was', async () => {
    const shown = () => Promise.all(['', '/timeline'].map(async (path) => (await reader.open(path)).texts('.restore')));
    const once = [expect.stringContaining('at entry 3, from a backup of 2020-01-02')];
    expect(await shown()).toEqual([once, once]);

    for (let count = 0; count < 8; count++) await game.gm.send({ type: 'roll', dice: '1d6' });
    expect(await shown()).toEqual([once, once]);
    expect((await reader.open('?at=2')).texts('.restore')).toEqual([]);
  });
});

it('says the same of a lost entry before anybody has played, and so marked the restore', async () => {
  const copy = await serveCopy(database, elsewhere, game.id, 2, (item) => ({
    ...item,
    restored: '2020-01-02T03:04:05.000Z',
  }));
  const page = await (await seated(copy, game)).open(`/4?r=${OTHER_PIN}`);

  expect(page.text()).toContain(
    'restored from a backup of 2020-01-02. The link to entry 4 may be to one that was lost',
  );
});
