import { readFile } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it } from 'vitest';
import { createClient } from '../../../src/exports/client.ts';
import { seedsFrom } from '../../faults/runs.ts';
import { gameOn, terminal } from '../../support/cli.ts';
import { startForum, TOPIC } from '../../support/discourse.ts';
import { seeded } from '../../support/random-game.ts';
import { eventually } from '../../support/receiver.ts';

const POSTS = seedsFrom('BRIDGE_POSTS', 16).length;

const cli = terminal();
const server = await cli.serve({ LEDGER_COMMANDS_PER_MINUTE: '0' });

async function bridged() {
  const [forum, game] = [await startForum(), await gameOn(server)];
  for (const name of ['Ana', 'Bo']) await game.gm.send({ type: 'add-seat', name });
  const { joinLink } = await game.gm.send({ type: 'add-seat', name: 'Herald', role: 'bot' });
  const args = ['bridge', 'discourse', `${forum.url}/t/the-tower/${TOPIC}`, '--every', '0.02', '--state', game.id];
  const start = () =>
    cli.start([...args, '--player', 'ana_k=Ana', '--player', 'bo=Bo'], {
      env: { ...forum.env, LEDGER_TOKEN: joinLink },
    });
  const first = start();
  await eventually(() => expect(first.said.stdout + first.said.stderr).not.toBe(''));
  expect(first.said).toMatchObject({ stdout: expect.stringContaining('Watching'), stderr: '' });
  return { forum, game, start, first };
}

it(`gives ${POSTS} posts one reply each, through kills at random moments`, async () => {
  const { forum, game, start, first } = await bridged();
  const random = seeded(17);
  const written = [];
  let running = first;
  let kills = 0;
  // Kills are timed from a reply's arrival, so that none is spent on Node starting.
  forum.intercept = async ({ body }, next) => {
    const { child } = running;
    if (!body || !random.chance(0.4)) return next();
    const kill = () => child.kill('SIGKILL');
    const moment = random.pick(['before it is saved', 'as it is saved', 'later', 'later']);
    if (moment === 'later') void sleep(random.int(0, 60)).then(kill);
    else kill();
    return moment === 'before it is saved' ? new Response(null, { status: 502 }) : next();
  };
  const answered = () => forum.replies().flatMap((reply) => reply.reply_to_post_number ?? []);

  while (new Set(answered()).size < POSTS) {
    if (written.length < POSTS && written.length - answered().length < 4) {
      written.push(forum.write(written.length % 2 ? 'bo' : 'ana_k', 'Twice: [[d20]] and [[2d6]]').post_number);
      if (random.chance(0.2)) await game.gm.send({ type: 'roll', dice: 'd4' });
    }
    expect(running.child.exitCode, running.said.stderr).toBeNull();
    if (running.child.signalCode) [running, kills] = [start(), kills + 1];
    await sleep(5);
  }
  forum.intercept = (_, next) => next();
  running.child.kill('SIGKILL');
  await running.ended;
  running = start();
  const { link } = await game.gm.send({ type: 'roll', dice: 'd4' });
  await eventually(() => expect(forum.replies().at(-1).raw).toContain(link));
  running.child.kill('SIGKILL');

  const { records } = await game.gm.entries({ type: 'roll', limit: 1000 });
  const told = forum.replies().flatMap(({ raw }) => [...raw.matchAll(/\/(\d+)\?r=/g)].map(([, seq]) => Number(seq)));
  if (process.env.BRIDGE_POSTS)
    console.log(`${POSTS} posts, ${kills} kills, ${answered().length} replies, ${records.length} entries`);
  expect(answered()).toEqual(written);
  expect(records.filter(({ entry }) => entry.via)).toHaveLength(2 * POSTS);
  expect(told.sort((a, b) => a - b)).toEqual(records.map(({ entry }) => entry.seq));
  expect(kills).toBeGreaterThan(POSTS / 8);
}, 900_000);

it('runs the example in the guide', async () => {
  const [, code] = /```js\n(.*?)```/s.exec(await readFile(new URL('../../../docs/bots.md', import.meta.url), 'utf8'));
  const game = await gameOn(server);
  await game.gm.send({ type: 'add-seat', name: 'Ana' });
  const { token } = await game.gm.send({ type: 'add-seat', name: 'Herald', role: 'bot' });
  const env = { URL: server.url, GAME: game.id, BOT_TOKEN: token };
  const printed = [];
  const run = new Function(
    'createClient',
    'process',
    'console',
    `return (async () => {${code.replace(/^import .*/, '')}})()`,
  );

  await run(createClient, { env }, { log: (line) => printed.push(line) });

  expect(printed).toEqual([expect.stringContaining((await game.gm.entry(3)).link)]);
});

it('waits out a forum that is down, keeps a second bridge off its file, and ends when its seat is reset', async () => {
  const { forum, game, start, first } = await bridged();
  expect(await start().ended).toMatchObject({ status: 2, stderr: expect.stringContaining('Another bridge') });

  forum.intercept = () => new Response('Rebuilding', { status: 503 });
  forum.write('bo', '[[d6]]');
  await eventually(() => expect(first.said.stderr).toContain('answered 503. Trying again'));
  forum.intercept = (_, next) => next();
  await eventually(() => expect(forum.replies()).toHaveLength(1));

  await game.gm.send({ type: 'reset-seat', seat: 4 });
  expect(await first.ended).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('error: That token is not valid'),
  });
});
