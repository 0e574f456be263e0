import type { Verdict } from '../../audit/verdict.ts';
import type { DrawnPart } from '../../http/pages/roll/parts.tsx';

/** What passes between a page and the worker that audits for it, so that the page never freezes. */

export interface Progress {
  readonly doing: 'Fetching' | 'Replaying';
  readonly done: number;
  readonly total: number;
}

export interface Finding {
  readonly verdict: Verdict;
  /** For an entry's page, if the log is verified. */
  readonly parts?: readonly DrawnPart[];
  /** The entry is a secret roll that has not been revealed. */
  readonly sealed?: boolean;
}

export const failed = (why: string): Finding => ({
  verdict: { verdict: 'unverifiable', reason: 'incomplete', detail: why },
});

/** The worker's side: answers the one task that it is sent. */
export function serve<T>(work: (task: T, report: (progress: Progress) => void) => Promise<Finding>): void {
  self.onmessage = async ({ data }: MessageEvent<T>) => {
    const post = (message: Progress | Finding): void => self.postMessage(message);
    post(await work(data, post).catch((error: Error) => failed(`The check could not finish. ${error.message}`)));
  };
}

/** The page's side. The worker is ended once it has answered. */
export function ask<T>(worker: Worker, task: T, onProgress: (progress: Progress) => void): Promise<Finding> {
  return new Promise<Finding>((resolve) => {
    worker.onmessage = ({ data }: MessageEvent<Progress | Finding>) =>
      'verdict' in data ? resolve(data) : onProgress(data);
    worker.onerror = () => resolve(failed('The checker did not load, or this browser is too old to run it.'));
    worker.postMessage(task);
  }).finally(() => worker.terminate());
}
