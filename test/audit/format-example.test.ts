import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { audit } from '../../src/audit/audit.ts';
import { checkSchema } from '../../src/audit/verdict.ts';

const page = readFileSync(new URL('../../docs/format.md', import.meta.url), 'utf8');

test('the export and the link in docs/format.md verify', async () => {
  const [, json] = /```json(.*?)```/s.exec(page);

  expect(await audit(JSON.parse(json), { links: [page] })).toMatchObject({ verdict: 'verified', rolls: 1, pins: 1 });
});

test('docs/format.md lists every check that a verdict can name', () => {
  const listed = [...page.slice(page.indexOf('| `check` |')).matchAll(/^\| `(\w+)` \|/gm)].map(([, check]) => check);

  expect(listed.slice(1).sort()).toEqual(checkSchema.options.toSorted());
});
