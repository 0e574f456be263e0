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
  const files = [
    await bundleFunction('api', join(folder, 'api')),
    await bundle('test/bench/dynamodb-alone.ts', join(folder, 'client')),
    await bundle('test/bench/libraries-alone.ts', join(folder, 'libraries')),
  ];
  const rounds = Array.from({ length: 31 }, () => files.map(timeToImport));
  const [ours, client, libraries] = files.map((_, side) =>
    quantile(
      rounds.map((round) => round[side]),
      0.5,
    ),
  );
  const floor = `its libraries with none of our code ${ms(libraries)}, ${(libraries / client).toFixed(2)}×`;
  const detail = `${ms(ours)} against ${ms(client)}; ${floor}`;
  report('Loading the API bundle, against the DynamoDB client alone', ours / client, { atMost: 2 }, detail);
}
