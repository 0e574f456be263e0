import { cpSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { createApp } from '../../../src/http/app.ts';
import { openLedger } from '../../../src/ledger/ledger.ts';
import { openDataFolder } from '../../../src/local/folder/open.ts';
import { IMAGES, rememberAll } from './images.ts';

/**
 * Runs on the disk of `disk.c`. It opens a folder, sends commands and closes it, again and again, with each step of
 * that failing in turn: alone, and then with all that follow it. It prints a line of JSON for each run.
 */

const { work, template, game, rolls } = JSON.parse(process.argv[2]);

async function play(folder, seen) {
  const data = await openDataFolder(folder, 'create');
  const log = { info() {}, error() {} };
  const settings = { ...data.keys, store: data.store, publicUrl: '', commandsPerMinute: 0, now: () => new Date() };
  const app = createApp({ ledger: openLedger(settings), log, jobs: { send: async () => {} } });
  /** A request that gets a 503 is repeated once. */
  const post = async (path, token, key, body) => {
    const headers = { Authorization: `Bearer ${token}`, 'Idempotency-Key': key };
    for (let tries = 0; tries < 2; tries++) {
      const answer = await app.request(path, { method: 'POST', headers, body: JSON.stringify(body) });
      seen.statuses.push(answer.status);
      if (answer.status !== 503) return answer.json();
      if (game) seen.reads.push((await app.request(`/v1/games/${game.id}`)).status);
    }
  };
  seen.game = game ?? (await post('/v1/games', data.keys.operatorKey, 'new', { name: 'New', ruleset: 'spirit' }));
  for (let count = 0; seen.game && count < rolls; count++) {
    const roll = { type: 'roll', dice: '3d6', label: `Roll ${count}` };
    const receipt = await post(`/v1/games/${seen.game.id}/commands`, seen.game.token, roll.label, roll);
    if (receipt) seen.acknowledged.push(receipt.entry);
  }
  await data.close();
}

let runs = 0;

async function run(from, to) {
  const top = join(work, String(runs++));
  const [root, safe] = [join(top, 'disk'), join(top, 'safe')];
  for (const folder of [root, safe]) mkdirSync(folder, { recursive: true });
  if (template) cpSync(template, join(root, 'data'), { recursive: true });
  rememberAll(root, safe);
  const seen = { statuses: [], reads: [], acknowledged: [] };
  Object.assign(process.env, { DISK_SAFE: safe, DISK_FROM: from, DISK_TO: to, DISK_ROOT: root });
  await play(join(root, 'data'), seen).catch((error) => {
    seen.error = { kind: error.syscall ? 'system' : error.constructor.name, message: error.message };
  });
  delete process.env.DISK_ROOT;

  const steps = readFileSync(join(safe, 'steps'), 'utf8').trimEnd().split('\n');
  const images = Object.entries(IMAGES).map(([name, make], index) => {
    make(root, safe, join(top, String(index)));
    return { name, folder: join(top, String(index), 'data') };
  });
  console.log(JSON.stringify({ ...seen, images, step: from, call: steps[from - 1], alone: from === to }));
  rmSync(safe, { recursive: true });
  // The driver closes a file only when it is collected.
  if (runs % 20 === 0) globalThis.gc();
  return steps.length;
}

const steps = await run(0, 0);
for (let step = 1; step <= steps; step++) {
  await run(step, step);
  await run(step, 1e9);
}
