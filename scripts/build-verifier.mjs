// Makes the verifier: one HTML file that holds its script and styles, and whose policy allows those and nothing else.
import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { build } from 'esbuild';

const hashOf = (text) => `'sha256-${createHash('sha256').update(text).digest('base64')}'`;

/** `options` are esbuild's, as for the pages' own scripts. */
export async function verifierHtml(options) {
  const bundle = async (name, more) => {
    const entryPoints = [`src/browser/verifier/${name}`];
    const { outputFiles } = await build({ ...options, entryPoints, format: 'iife', write: false, ...more });
    return outputFiles[0].text;
  };
  const [worker, style] = await Promise.all([bundle('worker.ts'), bundle('style.css')]);
  const script = await bundle('main.ts', { define: { WORKER_SOURCE: JSON.stringify(worker) } });
  const policy = [
    "default-src 'none'",
    `script-src ${hashOf(script)} 'wasm-unsafe-eval'`,
    'worker-src blob:',
    `style-src ${hashOf(style)}`,
    'img-src data:',
    "form-action 'none'",
    "base-uri 'none'",
  ].join('; ');
  const filling = {
    '%policy%': policy,
    '<!--style-->': `<style>${style}</style>`,
    '<!--script-->': `<script>${script}</script>`,
  };
  const page = await readFile(new URL('../src/browser/verifier/page.html', import.meta.url), 'utf8');
  return page.replace(/%policy%|<!--\w+-->/g, (mark) => filling[mark]);
}
