import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** What a folder on the disk of `disk.c` could be after a power cut. `safe` is that disk's DISK_SAFE. */

const inodeOf = (path) => String(statSync(path, { bigint: true }).ino);

const namesNow = (folder) =>
  readdirSync(folder).map((name) => {
    const path = join(folder, name);
    return [inodeOf(path), statSync(path).isDirectory() ? '1' : '0', name];
  });

/** Takes all that is there as synced. */
export function rememberAll(path, safe) {
  const kept = join(safe, inodeOf(path));
  if (!statSync(path).isDirectory()) return cpSync(path, kept);
  const names = namesNow(path);
  writeFileSync(kept, names.map((parts) => `${parts.join(' ')}\n`).join(''));
  for (const [, , name] of names) rememberAll(join(path, name), safe);
}

function rebuild(root, safe, to, syncedNames) {
  const synced = (inode) => (existsSync(join(safe, inode)) ? readFileSync(join(safe, inode)) : '');
  const folder = (inode, live, image) => {
    mkdirSync(image, { recursive: true });
    const lines = String(synced(inode)).split('\n').filter(Boolean);
    for (const [child, isFolder, name] of syncedNames ? lines.map((line) => line.split(' ')) : namesNow(live)) {
      if (isFolder === '1') folder(child, join(live, name), join(image, name));
      else writeFileSync(join(image, name), synced(child));
    }
  };
  folder(inodeOf(root), root, to);
}

/** A file system may keep anything between the first two. The third is what a killed process leaves. */
export const IMAGES = {
  'only what was synced': (root, safe, to) => rebuild(root, safe, to, true),
  'every name, and only synced bytes': (root, safe, to) => rebuild(root, safe, to, false),
  everything: (root, _, to) => cpSync(root, to, { recursive: true }),
};
