/** The store did not answer, or has no room. A write may or may not have happened, and trying again later may work. */
export class StoreFailure extends Error {}

/** What is stored is not what was written. Trying again will not help. */
export class StoreDamage extends Error {
  constructor(
    message: string,
    /** The entry that was being read, if it is known. */
    readonly seq?: number,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

/** Whether trying again later may work. So it may after any error of the AWS SDK's, such as the queue's. */
export const isStoreFailure = (error: unknown): boolean =>
  error instanceof StoreFailure || (error instanceof Error && '$metadata' in error);

/** For `catch`, where one damaged game must not stop the others. */
export function unlessDamaged(error: unknown): undefined {
  if (!(error instanceof StoreDamage)) throw error;
}
