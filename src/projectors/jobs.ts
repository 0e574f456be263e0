import * as z from 'zod';

/** A job only says where to look. What is due is in the tables, so a job may be repeated, or run early. */
export const jobSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('deliver'), game: z.string(), endpoint: z.string() }),
  z.object({ kind: z.literal('deadline'), game: z.string() }),
]);

export type Job = z.infer<typeof jobSchema>;

/** The queue: SQS on AWS, and timers locally. */
export interface Jobs {
  /** Has the job run soon, at least once. */
  send(job: Job): Promise<void>;
}

/** With `againAt`, the job is not finished, and must run again at that time, which may be days off or already past. */
export interface JobResult {
  readonly againAt?: Date;
}
