import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { signed } from '../../support/discord.ts';

export function web(cloud) {
  it('serves the page of a roll, and each script and style that it names', async () => {
    const game = await cloud.newGame({ name: 'Þe Sält Road 🎲' });
    const { link } = await game.send({ type: 'roll', dice: '2d6' });

    const page = await cloud.api.fetch(link.slice(cloud.outputs.Url.length));

    const html = await page.text();
    expect([page.status, page.headers.get('content-type')]).toEqual([200, expect.stringContaining('text/html')]);
    expect(html).toContain('Þe Sält Road 🎲');
    const named = [...html.matchAll(/"(\/assets\/[^"]+)"/g)].map(([, path]) => path);
    expect(named.join(' ')).toMatch(/\.css.*\.js|\.js.*\.css/);
    for (const path of named) expect((await cloud.api.fetch(path)).status, path).toBe(200);
  });

  it.each(['identity', 'gzip'])('serves every built asset byte for byte, as %s', async (encoding) => {
    const folder = join(cloud.stack.codeOf('Api'), 'assets');
    const names = await readdir(folder);

    for (const name of names) {
      const response = await cloud.api.fetch(`/assets/${name}`, { headers: { 'Accept-Encoding': encoding } });
      expect(Buffer.from(await response.arrayBuffer()).equals(await readFile(join(folder, name))), name).toBe(true);
    }
    expect(names).toContain('site.css');
  });

  it('trades a token for a cookie, which then opens a private game', async () => {
    const game = await cloud.newGame({ visibility: 'private' });
    const page = `/g/${game.id}`;

    const joined = await cloud.api.fetch(`${page}/join`, {
      method: 'POST',
      headers: { Origin: cloud.outputs.Url, 'Sec-Fetch-Site': 'same-origin' },
      body: new URLSearchParams({ link: game.token }),
    });

    const [cookie] = joined.headers.getSetCookie();
    expect(cookie).toMatch(/; HttpOnly.*; Secure/);
    const Cookie = `other=1; ${cookie.split(';')[0]}`;
    expect((await cloud.api.fetch(page, { headers: { Cookie } })).status).toBe(200);
    expect((await cloud.api.fetch(page)).status).toBe(404);
  });

  it.each(['application/json', 'application/octet-stream'])(
    'checks Discord’s signature over the very bytes of a body sent as %s',
    async (type) => {
      const { body, headers } = signed('{ "id" : "1",\r\n\t"type":1.0, "x":"\\u00e9 é 🎲" }\n', {
        at: cloud.clock.now(),
      });
      const post = (body) =>
        cloud.api.fetch('/discord/interactions', {
          method: 'POST',
          headers: { ...headers, 'Content-Type': type },
          body,
        });

      expect(await (await post(body)).json()).toEqual({ type: 1 });
      expect((await post(body.trim())).status).toBe(401);
    },
  );

  it('serves the API’s reference', async () => {
    expect((await cloud.api.fetch('/docs')).status).toBe(200);
    expect(await (await cloud.api.fetch('/openapi.json')).json()).toHaveProperty(['paths', '/v1/games']);
  });
}
