import { setTimeout as sleep } from 'node:timers/promises';
import Database from 'libsql';
import { StoreFailure } from '../../../src/store/errors.ts';
import { connect } from '../../../src/store/sqlite/connection.ts';
import { openStore } from '../../../src/store/sqlite/store.ts';

/** Unreliable connections to one SQLite file. They sit under the adapter, and each instance has its own. */

const fail = () => Promise.reject(new StoreFailure('disk I/O error'));

const WRITE_FAULTS = {
  'write fails': fail,
  'failure after a commit': ({ send }) => send().then(fail),
  'write lands after its failure': ({ send, random, later }) => {
    later(sleep(random.int(0, 15)).then(send));
    return fail();
  },
  'another process holds the lock': async ({ send, random, outside, later }) => {
    try {
      outside.exec('BEGIN IMMEDIATE');
      later(sleep(random.int(1, 15)).then(() => outside.exec('COMMIT')));
    } catch {
      // Another writer holds it already, which is the same fault.
    }
    return send();
  },
};

const READ_FAULTS = {
  'read fails': fail,
  'read answers late': async ({ send, random }) => {
    const rows = await send();
    await sleep(random.int(1, 15));
    return rows;
  },
};

export const CONNECTION_FAULTS = [...Object.keys({ ...WRITE_FAULTS, ...READ_FAULTS }), 'projector delayed'];

/** `openStore` gives a store whose writes meet a fault with the chance `rate`, until `calm`. */
export function faultyConnections({ file }, random, rate, count) {
  const outside = new Database(file);
  const [opened, underWay] = [[], []];
  let stormy = true;

  function risk(faults, chance, send) {
    count('store requests');
    if (!stormy || !random.chance(chance)) return send();
    const kind = random.pick(Object.keys(faults));
    count(`fault: ${kind}`);
    return faults[kind]({ send, random, outside, later: (work) => underWay.push(work) });
  }

  return {
    async openStore() {
      const real = await connect(file);
      opened.push(real);
      return openStore({
        // Nothing beneath tries again, as the SDK does, and a page is two reads.
        read: (...statement) => risk(READ_FAULTS, rate / 3, () => real.read(...statement)),
        async write(statements) {
          if (stormy && / views /.test(statements[0][0]) && random.chance(0.5)) {
            count('fault: projector delayed');
            await sleep(random.int(5, 60));
          }
          return risk(WRITE_FAULTS, rate, () => real.write(statements));
        },
      });
    },
    /** Ends the faults, and waits for the writes that are still on their way. */
    async calm() {
      stormy = false;
      await Promise.all(underWay);
    },
    close: () => Promise.all([outside, ...opened].map((one) => one.close())),
  };
}
