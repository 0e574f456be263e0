import type { Log } from '../ledger/log.ts';
import { oneLine } from '../narrate/markup.ts';

function write(message: string, details: object = {}, more: string = ''): void {
  const fields = Object.entries(details).map(([name, value]) => ` ${name}=${value}`);
  process.stderr.write(`${new Date().toISOString()} ${oneLine(message + fields.join(''))}\n${more}`);
}

export const terminalLog: Log = {
  info: (message, details) => write(message, details),
  error(message, error, details) {
    const trace = error instanceof Error ? (error.stack ?? error.message) : String(error);
    write(message, details, `${trace.split('\n').map(oneLine).join('\n')}\n`);
  },
};
