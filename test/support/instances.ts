import { createApp } from '../../src/http/app.ts';
import { snapshotProjector } from '../../src/jobs/snapshots.ts';
import { openLedger } from '../../src/ledger/ledger.ts';
import { callers, countingStore, testOptions } from './service.ts';

export const ROLL = { type: 'roll', dice: '3d20' };

/** An app with an empty cache and no projectors, so that `calls` holds the store calls of its requests alone. */
export function bareInstance(database, overrides = {}) {
  const { client: sdk, calls, store } = countingStore(database);
  const { options, logged } = testOptions(database, { store, ...overrides });
  const woken = [];
  const ledger = openLedger({ ...options, onAppend: (_, seq) => woken.push(seq) });
  const app = createApp({ ...options, ledger, jobs: { send: async () => {} } });
  const callsOf = async (work) => {
    calls.length = 0;
    await work();
    return [...calls];
  };
  return { ...callers(app), app, ledger, sdk, logged, woken, callsOf };
}

/** Runs `around(send)` in place of the instance's next PutItem. It needs `testDatabase('dynamodb')`. */
export function onNextPut({ sdk }, around) {
  let done = false;
  sdk.middlewareStack.add(
    (next, { commandName }) =>
      (args) => {
        if (done || commandName !== 'PutItemCommand' || args.input.TableName !== 'ledger') return next(args);
        done = true;
        return around(() => next(args));
      },
    { step: 'initialize' },
  );
}

/** Sends a command, and gives the raw answer. */
export const post = (instance, game, token, body, headers = {}) =>
  instance.request('POST', `${game.path}/commands`, { token, body, headers });

export const takeSnapshots = ({ store }, game) => snapshotProjector(store).catchUp(game.id);

/** Adds rolls until `seq` is the last entry. */
export async function rollUntil(game, seq) {
  for (let last = (await game.gm.state()).seq; last < seq; last++) await game.gm.send(ROLL);
}
