import type { DynamoDBBatchResponse, DynamoDBRecord } from 'aws-lambda';
import { LRUCache } from 'lru-cache';
import type { Projector } from '../jobs/projector.ts';
import { gameLabel, type Log } from '../ledger/log.ts';
import type { Store } from '../store/store.ts';

export type StreamReader = (records: readonly DynamoDBRecord[]) => Promise<DynamoDBBatchResponse>;

interface Growth {
  readonly seqs: number[];
  /** Lambda retries from the lowest of those reported. */
  readonly sequenceNumbers: string[];
}

function byGame(records: readonly DynamoDBRecord[]): Map<string, Growth> {
  const games = new Map<string, Growth>();
  for (const { dynamodb } of records) {
    const game = dynamodb?.Keys?.game?.S as string;
    const growth = games.get(game) ?? { seqs: [], sequenceNumbers: [] };
    growth.seqs.push(Number(dynamodb?.Keys?.seq?.N));
    growth.sequenceNumbers.push(dynamodb?.SequenceNumber as string);
    games.set(game, growth);
  }
  return games;
}

/** Wakes the projectors once for each game in a batch, and reports the records of the games that failed. */
export function streamReader(store: Store, projectors: readonly Projector[], log: Log): StreamReader {
  const whole = new LRUCache<string, true>({ max: 10_000 });

  /** `restore` writes entry 0 last. Until then the game may have gaps, and that entry's record will wake it. */
  async function isWhole(game: string): Promise<boolean> {
    if (!whole.has(game) && (await store.ledger.get([{ game, seq: 0 }]))[0]) whole.set(game, true);
    return whole.has(game);
  }

  /** Whether all went well. A projector that fails keeps no other from running. */
  async function project(game: string, seqs: readonly number[]): Promise<boolean> {
    const failed = (error: unknown, projector?: string): false => {
      log.error('projector failed', error, { projector, game: gameLabel(game) });
      return false;
    };
    try {
      if (!(await isWhole(game))) return true;
    } catch (error) {
      return failed(error);
    }
    // After a restore, entry 0 says nothing of how long the game is.
    const grownTo = seqs.includes(0) ? undefined : Math.max(...seqs);
    const results = await Promise.allSettled(projectors.map((projector) => projector.catchUp(game, grownTo)));
    return results
      .map((result, index) => result.status === 'fulfilled' || failed(result.reason, projectors[index]?.name))
      .every(Boolean);
  }

  return async (records) => {
    const failures = await Promise.all(
      [...byGame(records)].map(async ([game, { seqs, sequenceNumbers }]) =>
        (await project(game, seqs)) ? [] : sequenceNumbers,
      ),
    );
    return { batchItemFailures: failures.flat().map((itemIdentifier) => ({ itemIdentifier })) };
  };
}
