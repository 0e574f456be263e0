// Builds dist/: the command line, and in dist/assets each script and style sheet at the top of src/browser.
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const absWorkingDir = fileURLToPath(new URL('..', import.meta.url));
const shared = { absWorkingDir, bundle: true, format: 'esm', logLevel: 'warning' };

await Promise.all([
  build({
    ...shared,
    entryPoints: { cli: 'src/cli/main.ts' },
    outdir: 'dist',
    platform: 'node',
    target: 'node20.19',
    packages: 'external',
    splitting: true,
  }),
  build({
    ...shared,
    entryPoints: ['src/browser/*.ts', 'src/browser/*.css'],
    outdir: 'dist/assets',
    target: ['es2022', 'safari16.4'],
    minify: true,
    logOverride: { 'empty-glob': 'silent' },
  }),
]);
