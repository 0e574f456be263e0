import { collect } from '../store/pages.ts';
import type { Store } from '../store/store.ts';

/** The Discord channels that are linked to a game. Their rows are keyed by channel, so they are not among its own. */
const PARTITION = 'discord';
const prefix = 'channel/';

/** The names of the rows, by game. */
export async function channelsByGame({ ops }: Store): Promise<Map<string, string[]>> {
  const found = new Map<string, string[]>();
  for (const { name, value } of await collect(ops.list<{ game: string }>(PARTITION, { prefix }))) {
    found.set(value.game, [...(found.get(value.game) ?? []), name]);
  }
  return found;
}

/** A channel that has been linked to another game since stays with that one. */
export async function linkChannels({ ops }: Store, game: string, names: readonly string[]): Promise<void> {
  for (const name of names) await ops.replace(PARTITION, { name, value: { game } }, undefined);
}

export async function unlinkChannels(store: Store, game: string): Promise<void> {
  for (const name of (await channelsByGame(store)).get(game) ?? []) await store.ops.delete(PARTITION, name);
}
