import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { bundle, bundleFunction } from '../../infra/bundle.ts';
import { ms, quantile, report } from './measure.ts';

/** How long a new process takes to import a module, without Node's own start. */
function timeToImport(file) {
  const url = JSON.stringify(pathToFileURL(file).href);
  const script = `const start = performance.now(); await import(${url}); console.log(performance.now() - start);`;
  return Number(execFileSync(process.execPath, ['--input-type=module', '--eval', script]));
}

export async function loading({ folder }) {
  const api = await bundleFunction('api', join(folder, 'api'));
  const client = await bundle('test/bench/dynamodb-alone.ts', join(folder, 'client'));
  const rounds = Array.from({ length: 31 }, () => ({ api: timeToImport(api), client: timeToImport(client) }));
  const [ours, alone] = ['api', 'client'].map((side) =>
    quantile(
      rounds.map((round) => round[side]),
      0.5,
    ),
  );
  const detail = `${ms(ours)} against ${ms(alone)}`;
  report('Loading the API bundle, against the DynamoDB client alone', ours / alone, { atMost: 2 }, detail);
}
