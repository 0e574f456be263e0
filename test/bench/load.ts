import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { createClient } from '../../src/client/client.ts';
import { CLI, ms, quantile, report, timed } from './measure.ts';
import { CAST, NEW_GAME, SET_UP } from './stage.ts';

const GAMES = 200;
const SECONDS = Number(process.env.LEDGER_BENCH_SECONDS ?? 60);
const OPERATOR_KEY = 'operator-key-of-the-benchmark';

export async function serve(folder, more = {}) {
  const env = {
    ...process.env,
    HOST: '127.0.0.1',
    PORT: '0',
    LEDGER_DATA: folder,
    LEDGER_OPERATOR_KEY: OPERATOR_KEY,
    ...more,
  };
  const server = spawn(process.execPath, [CLI, 'serve'], { env, stdio: ['ignore', 'pipe', 'inherit'] });
  for await (const line of createInterface(server.stdout)) {
    const url = /Listening on (http\S+)/.exec(line)?.[1];
    if (url) return { server, url };
  }
  throw new Error('The server did not start.');
}

const megabytesOf = (pid) => Number(execFileSync('ps', ['-o', 'rss=', '-p', String(pid)])) / 1024;

/** The real server in its own process, over loopback. Each game sends its next cast as soon as it has an answer. */
export async function load(stage) {
  await stage.close();
  const { server, url } = await serve(stage.folder);
  try {
    const operator = createClient({ url, token: OPERATOR_KEY, retries: 0 });
    const games = [];
    while (games.length < GAMES) {
      const { id, token } = await operator.createGame(NEW_GAME);
      const game = operator.game(id, token);
      for (const command of SET_UP) await game.send(command);
      games.push(game);
    }

    const [times, errors, memory] = [[], [], []];
    const sampler = setInterval(() => memory.push(megabytesOf(server.pid)), 1000);
    const end = performance.now() + SECONDS * 1000;
    const keepCasting = async (game) => {
      while (performance.now() < end)
        times.push(await timed(() => game.send(CAST).catch((error) => errors.push(error))));
    };
    const elapsed = await timed(() => Promise.all(games.map(keepCasting)));
    clearInterval(sampler);

    const rate = Math.round(times.length / (elapsed / 1000));
    const speed = `${rate} commands a second; median ${ms(quantile(times, 0.5))}, p99 ${ms(quantile(times, 0.99))}`;
    report(`${GAMES} games at once for ${SECONDS} s: errors`, errors.length, { atMost: 0, unit: '' }, speed);
    const peaks = memory.flatMap((_, from) =>
      from % 10 ? [] : Math.round(Math.max(...memory.slice(from, from + 10))),
    );
    report('The same: peak memory', Math.max(...memory), { atMost: 400, unit: ' MB' }, `By 10 s: ${peaks.join(', ')}`);
  } finally {
    server.kill();
    await once(server, 'exit');
  }
}
