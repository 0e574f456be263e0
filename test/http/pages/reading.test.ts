import { describe, expect, it } from 'vitest';
import { seated } from '../../support/pages.ts';
import { newGame, startService, testDatabase } from '../../support/service.ts';

const service = startService(await testDatabase());

/** Every page that a reader can reach from the game's, keeping to one of each kind, and some more. */
async function crawl(reader, { id }, more = []) {
  const pages = new Map();
  const queue = ['', ...more].map((rest) => `/g/${id}${rest}`);
  for (const path of queue) {
    const kind = more.includes(path.slice(35)) ? path : path.replace(/\?.*/, '').replace(/\/\d+$/, '/seq');
    if (pages.has(kind)) continue;
    const page = await reader.get(path);
    pages.set(kind, page);
    queue.push(...page.all('a[href^="/g/"]').map((link) => link.getAttribute('href')));
  }
  return [...pages.values()];
}

describe('every page', () => {
  it('keeps hostile names and notes as text, under a policy that allows nothing inline or from elsewhere', async () => {
    const evil = (n) => `${n}"'></textarea></title><x-evil onx=1>&lt;`;
    const game = await newGame(service, 'totem', { name: evil(1), gmName: evil(2), players: [evil(3)] });
    const totems = [{ name: evil(5), kind: 'spell', nature: 'other', effect: evil(6), tradition: evil(7) }];
    const sheet = { facts: [evil(8)], totems, conditions: [{ text: evil(9), rounds: 2 }] };
    await game.gm.send({ type: 'add-caster', name: evil(4), sheet });
    await game.gm.send({ type: 'set-house-rules', houseRules: { mutations: [evil(10)] } });
    await game.gm.send({ type: 'call', seat: 1, dice: 'd6', label: evil(11) });
    await game.gm.send({ type: 'secret-roll', dice: 'd6', label: evil(12), note: evil(13) });
    const { entry } = await game.gm.send({ type: 'roll', dice: 'd6', note: evil(14), ref: "https://a.example/'onx=1" });
    await game.gm.send({ type: 'dispute', entry: entry.seq, note: evil(15) });
    const typed = encodeURIComponent(evil(16)).replace("'", '%27');
    const more = [
      `?done=${entry.seq}`,
      '?at=2',
      `/do/roll?dice=${typed}&note=${typed}`,
      `/timeline?caster=${typed}`,
      '/do/adjust?caster=c_2',
    ];

    const pages = await crawl(await seated(service, game, game.gm.token), game, more);

    expect(pages.length).toBeGreaterThan(35);
    expect(pages.filter(({ status }) => status !== 200).map(({ path }) => path.slice(35))).toEqual([more[3]]);
    expect(pages[0].text('h1')).toBe(evil(1));
    for (const { path, html, all, headers } of pages) {
      expect(html, path).not.toContain('<x-evil');
      expect(all('[onx], [style], style, script:not([src^="/assets/"])'), path).toEqual([]);
      expect(headers.get('content-security-policy'), path).toMatch(/^default-src 'none'; script-src 'self'/);
      expect(headers.get('content-security-policy'), path).not.toMatch(/unsafe-inline|'unsafe-eval|http|\*/);
      expect([headers.get('referrer-policy'), headers.get('cache-control')], path).toEqual(['same-origin', 'no-store']);
    }
    expect(pages[0].headers.get('content-security-policy')).not.toContain('wasm');
  });

  it('of a private game answers an outsider as if there were no game', async () => {
    const game = await newGame(service, 'spirit', { name: 'Hidden', visibility: 'private' });
    const nowhere = { id: 'f'.repeat(32) };
    const inside = await crawl(await seated(service, game, game.gm.token), game, ['/entries.json', '?at=0', '?done=1']);
    const other = await newGame(service);

    for (const { path } of inside) {
      const ask = async ({ id }) => {
        const { status, text } = await service.request('GET', path.replace(game.id, id), {
          headers: { cookie: `seat-${id}=${other.gm.token}` },
        });
        return [status, text.replaceAll(id, '').replace(/name="_key" value="[^"]+"/, '')];
      };
      expect(await ask(game), path).toEqual(await ask(nowhere));
    }
  });

  it('shows a secret roll to its roller and the GM, a blind one to the GM, and either to all once revealed', async () => {
    const game = await newGame(service);
    const roll = (label, blind) =>
      game.seats.Ana.send({ type: 'secret-roll', dice: 'd997', label, note: `${label}-note`, blind });
    const seqs = [(await roll('Pickpocket', false)).entry.seq, (await roll('Eavesdrop', true)).entry.seq];
    const more = [
      '/entries.json',
      ...seqs.flatMap((seq) => [`?done=${seq}`, `?at=${seq}`, `/${seq}`, `/do/dispute?entry=${seq}`]),
    ];
    const seenBy = async (seat) => {
      const pages = await crawl(await seated(service, game, seat?.token), game, more);
      return [
        ...new Set(
          pages.flatMap(
            ({ html }) => html.match(/Pickpocket|Eavesdrop|\b1?d997\b/g)?.map((word) => word.replace('1d', 'd')) ?? [],
          ),
        ),
      ].sort();
    };

    expect(await seenBy(undefined)).toEqual([]);
    expect(await seenBy(game.seats.Bo)).toEqual([]);
    expect(await seenBy(game.seats.Ana)).toEqual(['Pickpocket', 'd997']);
    const gm = await seated(service, game, game.gm.token);
    expect((await gm.open()).texts('.records .note')).toEqual(['Eavesdrop-note', 'Pickpocket-note']);
    await gm.act(`reveal?entry=${seqs[1]}`);
    expect(await seenBy(undefined)).toEqual(['Eavesdrop', 'd997']);
  });

  it('drops a redacted note, also from the past', async () => {
    const game = await newGame(service);
    const { entry } = await game.seats.Ana.send({ type: 'roll', dice: 'd6', note: 'Regretted' });
    const ana = await seated(service, game, game.seats.Ana.token);
    await ana.act(`redact?entry=${entry.seq}`);

    for (const rest of ['', '/timeline', `?at=${entry.seq}`, `?done=${entry.seq}`]) {
      expect((await ana.open(rest)).html).not.toContain('Regretted');
    }
  });
});

describe('the game’s history', async () => {
  const game = await newGame(service);
  await game.gm.send({ type: 'add-caster', name: 'Mira', seat: 'Ana', sheet: { spirit: 50 } });
  for (let turn = 0; turn < 35; turn++) await game.gm.send({ type: 'change', casters: ['Mira'], by: { spirit: -1 } });
  const reader = await seated(service, game, game.seats.Ana.token);

  it('is paged, newest first, and keeps its filter from page to page', async () => {
    const first = await reader.open('/timeline?caster=MIRA&type=change&seat=&utm_source=forum');
    const second = await reader.get(first.all('[rel=next]')[0].getAttribute('href'));

    expect([...first.texts('.seq'), ...second.texts('.seq')]).toEqual(
      Array.from({ length: 35 }, (_, n) => `#${38 - n}`),
    );
    expect(second.all('[rel=next]')).toEqual([]);
  });

  it('shows the table after any entry, with nothing to act on', async () => {
    const past = await reader.open('?at=13');

    expect(past.texts('.pools dd')[0]).toBe('40 / 50');
    expect(past.all('.caster .button')).toEqual([]);
    expect((await reader.open()).texts('.pools dd')[0]).toBe('15 / 50');
    expect((await reader.open('?at=39')).status).toBe(404);
  });

  it('is served to the pages’ scripts as the API would, but not to other sites', async () => {
    const { html, headers } = await reader.open('/entries.json?from=2&limit=3');

    expect(JSON.parse(html)).toEqual(await game.seats.Ana.entries({ from: 2, limit: 3 }));
    expect(headers.has('access-control-allow-origin')).toBe(false);
  });
});
