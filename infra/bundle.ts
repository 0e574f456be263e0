import { existsSync } from 'node:fs';
import { cp, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { SetupError } from '../src/local/setup-error.ts';

export const FUNCTIONS = ['api', 'projector', 'worker'] as const;

export type FunctionName = (typeof FUNCTIONS)[number];

const ROOT = fileURLToPath(new URL('..', import.meta.url));

/** CommonJS packages in an ES module still call `require` for Node's own modules. */
const REQUIRE =
  'import{createRequire as $createRequire}from"node:module";const require=$createRequire(import.meta.url);';

/**
 * Bundles a module, named from the project's root, into `folder/index.mjs`, and gives that path. What the module
 * imports lazily goes into other files beside it, which Node does not read until they are wanted.
 */
export async function bundle(entry: string, folder: string): Promise<string> {
  await rm(folder, { recursive: true, force: true });
  await build({
    absWorkingDir: ROOT,
    entryPoints: { index: entry },
    outdir: folder,
    outExtension: { '.js': '.mjs' },
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    // The oldest Node that runs the rehearsal. Lambda's is newer.
    target: 'node20.19',
    mainFields: ['module', 'main'],
    banner: { js: REQUIRE },
    // Names stay, so that a stack trace in the logs can be read with no source map to load.
    minifyWhitespace: true,
    minifySyntax: true,
    logLevel: 'warning',
  });
  return join(folder, 'index.mjs');
}

/** Fills a folder with all that a function is deployed with, and gives the path of its handler's module. */
export async function bundleFunction(name: FunctionName, folder: string): Promise<string> {
  const handler = await bundle(`src/lambda/${name}.ts`, folder);
  if (name === 'api') {
    const assets = join(ROOT, 'dist', 'assets');
    if (!existsSync(assets)) throw new SetupError('dist/assets is not built. Deploy with: npm run deploy');
    await cp(assets, join(folder, 'assets'), { recursive: true });
  }
  return handler;
}
