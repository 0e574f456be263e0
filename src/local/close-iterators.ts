import { AbstractValueIterator } from 'abstract-level';

/**
 * dynalite 4 ends each query by calling `return()` on its LevelDB iterator, if it has that method. It has only
 * `close()`. So every query would leave an iterator open, and with it the memory and files that it had in view.
 */
export function closeIteratorsOnReturn(): void {
  Object.assign(AbstractValueIterator.prototype, {
    return(this: AbstractValueIterator<unknown, unknown, unknown>): Promise<void> {
      return this.close();
    },
  });
}
