import { keepingAgenda } from '../ledger/agenda.ts';
import { type Ledger, openLedger } from '../ledger/ledger.ts';
import { connectStore } from './clients.ts';
import { required } from './environment.ts';
import { readSecret } from './secrets.ts';
import { count } from './telemetry.ts';

/** The ledger of a function that appends. Its operator key is one that nobody has: the API puts in the real one. */
export async function connectLedger(): Promise<Ledger> {
  const ledger = openLedger({
    store: connectStore(),
    masterKey: await readSecret('LEDGER_MASTER_KEY_SECRET'),
    operatorKey: crypto.randomUUID(),
    publicUrl: required('LEDGER_PUBLIC_URL'),
    commandsPerMinute: Number(required('LEDGER_COMMANDS_PER_MINUTE')),
    now: () => new Date(),
    onAppend: () => count('Entries'),
  });
  return keepingAgenda(ledger);
}
