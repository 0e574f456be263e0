// Installs the locked dependencies unless they are installed already. Says nothing on standard output,
// which belongs to the command that follows.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

const root = new URL('..', import.meta.url);
const { packages } = JSON.parse(readFileSync(new URL('package-lock.json', root), 'utf8'));

function isInstalled([folder, { version, optional, inBundle }]) {
  if (folder === '' || optional || inBundle) return true;
  const manifest = new URL(`${folder}/package.json`, root);
  return existsSync(manifest) && JSON.parse(readFileSync(manifest, 'utf8')).version === version;
}

if (!Object.entries(packages).every(isInstalled)) {
  console.error('Installing dependencies…');
  const install = 'npm ci --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error';
  process.exitCode = spawnSync(install, { cwd: root, shell: true, stdio: ['ignore', 2, 2] }).status ?? 1;
}
