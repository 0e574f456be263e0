/**
 * How a job waits in SQS without being taken for a failure. SQS counts every receive, and cannot tell a job that asked
 * to wait from one that failed. So a job that waits moves to a fresh message before its count gets far, and only one
 * that keeps failing, crashing or timing out can reach the dead-letter queue.
 */

/**
 * At this receive the worker runs nothing, and puts the job in the dead-letter queue as a new message. One that SQS
 * moves keeps its age, which can be two of its 14 days; SQS does so only if the worker cannot.
 */
export const MAX_RECEIVES = 13;

/** From this receive on, a waiting job is sent afresh. That leaves 8 attempts or more for a job that starts to fail. */
export const RENEW_AT_RECEIVE = 5;

/** SQS refuses to hide a message until later than 12 hours after its receive. A job that wakes early waits again. */
const MAX_WAIT_S = 11 * 3600;

const MAX_BACKOFF_S = 900;

export const waitSeconds = (until: Date, now: Date): number =>
  Math.min(MAX_WAIT_S, Math.max(0, Math.ceil((until.getTime() - now.getTime()) / 1000)));

/** After a failure: 10 seconds at first, and then twice as long each time. */
export const backoffSeconds = (receives: number): number => Math.min(MAX_BACKOFF_S, 5 * 2 ** receives);
