import { availableParallelism, cpus } from 'node:os';
import { cached, largest } from './cached.ts';
import { castore } from './castore.ts';
import { freeze } from './freeze.ts';
import { keeping } from './keeping.ts';
import { load } from './load.ts';
import { loading } from './loading.ts';
import { auditing, history } from './long.ts';
import { rulebook } from './rulebook.ts';
import { openStage } from './stage.ts';

/** `npm run bench [part ...]`. It reports and never fails on a figure: speed depends on the machine. */

process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = 'true';

const PARTS = { cached, largest, castore, audit: auditing, history, keeping, loading, load, freeze, rulebook };
const wanted = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS);
const unknown = wanted.find((name) => !Object.hasOwn(PARTS, name));
if (unknown) {
  console.error(`There is no benchmark "${unknown}". Choose from ${Object.keys(PARTS).join(', ')}.`);
  process.exit(2);
}

console.log(`Node ${process.versions.node} on ${availableParallelism()} cores of ${cpus()[0]?.model}`);
for (const name of wanted) {
  // Castore has no adapter for SQLite, and both sides must have the same store.
  const stage = await openStage(name === 'castore' ? 'dynamodb' : 'sqlite');
  try {
    await PARTS[name](stage);
  } finally {
    await stage.remove();
  }
}
