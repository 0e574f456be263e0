import { constants } from 'node:os';

/** `no` is an answer: tampered, damaged or refused. Whatever keeps a command from answering is `failed`. */
export const EXIT = { ok: 0, no: 1, failed: 2 } as const;

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Keeps Node from exiting with 1, and lets a command finish its work after its reader has gone. */
export function guardProcess(): void {
  process.on('uncaughtException', (error) => {
    console.error(error);
    process.exit(EXIT.failed);
  });
  process.stderr.on('error', () => {});
  process.stdout.on('error', ({ code, message }: NodeJS.ErrnoException) => {
    if (code === 'EPIPE') return;
    console.error(`error: The output could not be written: ${message}`);
    process.exit(EXIT.failed);
  });
}

/** Resolves at the first signal to stop. Later ones are ignored, since under npm one Ctrl-C arrives twice. */
export function stopSignal(): Promise<(typeof STOP_SIGNALS)[number]> {
  return new Promise((resolve) => {
    for (const signal of STOP_SIGNALS) process.on(signal, () => resolve(signal));
  });
}

/** Ends the process as the signal would, but through its `exit` listeners, which remove temporary files. */
export const exitOn = (signal: (typeof STOP_SIGNALS)[number]): never => process.exit(128 + constants.signals[signal]);

export function exitOnSignal(): void {
  void stopSignal().then(exitOn);
}
