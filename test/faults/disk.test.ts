import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, realpathSync, rmSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { entriesIn, filesOf, OLD_GAME, scratchFolders, withFolder } from '../support/folders.ts';
import { tally } from './runs.ts';

/** Fails each write and sync under the real SQLite, drops what was not synced, and looks at what is left. */

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const canRun = process.platform === 'linux' && spawnSync('cc', ['--version']).status === 0;
const { unused, copyOf, oldFolder } = scratchFolders();
const { count, print } = tally('LEDGER_DISK_TOTALS');
afterAll(print);

const OLD = { id: OLD_GAME.id, token: OLD_GAME.tokens[1] };
const OLD_ENTRIES = OLD_GAME.exported.records.map(({ entry }) => entry);

describe.skipIf(!canRun && !process.env.LEDGER_REQUIRE_TOOLS)('on a disk that fails', { timeout: 900_000 }, () => {
  // Within the checkout, so that it finds the packages.
  const [child, disk] = [here('../../.cache/disk-child.js'), here('../../.cache/disk.so')];

  beforeAll(async () => {
    const options = { bundle: true, platform: 'node', format: 'esm', packages: 'external', logLevel: 'warning' };
    await build({ ...options, entryPoints: [here('disk/child.ts')], outfile: child });
    execFileSync('cc', ['-shared', '-fPIC', '-o', disk, here('disk/disk.c'), '-ldl', '-lpthread']);
  });

  async function* runsOf(scene) {
    const work = unused();
    mkdirSync(work);
    const running = spawn(
      process.execPath,
      ['--expose-gc', child, JSON.stringify({ ...scene, work: realpathSync(work) })],
      {
        // With io_uring, Node's own calls would go round libc.
        env: { LD_PRELOAD: disk, UV_USE_IO_URING: '0' },
        stdio: ['ignore', 'pipe', 'inherit'],
      },
    );
    onTestFinished(() => running.kill());
    const ended = once(running, 'close');
    for await (const line of createInterface(running.stdout)) yield JSON.parse(line);
    expect(await ended).toEqual([0, null]);
  }

  /** Gives the calls that were failed. */
  async function failEachStep(name, scene, before) {
    const calls = new Set();
    const opened = new Map();
    for await (const { step, call, alone, statuses, reads, error, game, acknowledged, images } of runsOf(scene)) {
      const where = `Step ${step}, ${call}${alone ? '' : ', and all after it'}`;
      calls.add(call);
      count(`${name}: runs`);
      expect(
        statuses.filter((status) => status !== 201 && status !== 503),
        where,
      ).toEqual([]);
      expect(
        reads.filter((status) => status !== 200),
        where,
      ).toEqual([]);
      if (error) expect(error.kind, `${where}: ${error.message}`).toMatch(/^(system|SetupError)$/);
      // A failing disk is not a damaged folder, and once it works again, so does the server.
      if (error) expect(error.message, where).not.toContain('damaged');
      else if (alone) expect(acknowledged, where).toHaveLength(scene.rolls);
      count(`${name}: 503s`, statuses.filter((status) => status === 503).length);

      for (const image of images) {
        const files = existsSync(image.folder) ? JSON.stringify(filesOf(image.folder)) : '';
        if (!opened.has(files)) {
          const open = withFolder(image.folder, 'create', entriesIn);
          opened.set(
            files,
            await open.catch(({ message }) => expect.fail(`${where}, keeping ${image.name}: ${message}`)),
          );
          count(`${name}: different folders opened`);
        }
        const entries = opened.get(files)[game?.id] ?? [];
        const labels = entries.slice(before.length).map(({ command }) => command.label);
        const kept = `${where}, keeping ${image.name}`;
        if (game) expect(entries.length, kept).toBeGreaterThan(0);
        expect(opened.get(files)[OLD.id]?.slice(0, before.length) ?? [], kept).toEqual(before);
        expect(
          acknowledged.map(({ seq }) => entries[seq]),
          kept,
        ).toEqual(acknowledged);
        expect(labels, kept).toEqual([...new Set(labels)]);
        rmSync(image.folder, { recursive: true, force: true });
      }
    }
    return [...calls];
  }

  test('no acknowledged entry is lost, whichever step of a start, an append or a stop fails', async () => {
    const migrated = oldFolder();
    await withFolder(migrated, 'create');
    // The driver deletes its empty log whenever it is collected, which could be while the child copies the folder.
    const template = copyOf(migrated);

    const calls = await failEachStep('append', { template, game: OLD, rolls: 3 }, OLD_ENTRIES);

    const ofBoth = ['ledger.db', 'ledger.db-wal'].flatMap((file) => [`write /data/${file}`, `sync /data/${file}`]);
    expect(calls).toEqual(expect.arrayContaining(ofBoth));
  });

  test('a migration loses nothing, whichever step fails', async () => {
    const calls = await failEachStep('migration', { template: oldFolder(), game: OLD, rolls: 1 }, OLD_ENTRIES);

    expect(calls).toEqual(
      expect.arrayContaining(['rename /data/tables-1.0.0', 'sync /data/ledger.db-wal', 'sync /data']),
    );
  });

  test('a first start can be made again, whichever step fails', async () => {
    const calls = await failEachStep('first start', { rolls: 1 }, []);

    expect(calls).toEqual(
      expect.arrayContaining(['mkdir /data', 'sync /data/keys.json.new', 'rename /data/keys.json']),
    );
  });
});
