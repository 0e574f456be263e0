import { SingleBar } from 'cli-progress';
import type { OnProgress } from '../operator/deployment.ts';

/** Fewer entries than this are done before a bar could be read. */
const LONG = 1000;

export type { OnProgress };

/** Shows a bar while a long task runs, on standard error and only if that is a terminal. */
export async function withProgress<T>(label: string, task: (onProgress: OnProgress) => Promise<T>): Promise<T> {
  const format = `${label} {bar} {percentage}% ({value} of {total} entries)`;
  // `linewrap` leaves the terminal's own wrapping on, so an interruption has nothing to put back.
  const bar = new SingleBar({ format, stream: process.stderr, barsize: 24, clearOnComplete: true, linewrap: true });
  try {
    return await task((done, total) => {
      if (total < LONG || !process.stderr.isTTY) return;
      if (!bar.isActive) bar.start(total, done);
      bar.setTotal(total);
      bar.update(done);
    });
  } finally {
    if (bar.isActive) bar.stop();
  }
}
