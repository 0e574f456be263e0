import * as z from 'zod';

const replySchema = z.object({
  text: z.string(),
  /** What to post if the forum refuses `text`. It has none of the players' words. */
  brief: z.string(),
  /** The number of the post that it answers. */
  to: z.int().optional(),
});

export type Reply = z.infer<typeof replySchema>;

/** All that a bridge keeps through a restart. It holds no key or token. */
export const placeSchema = z.object({
  /** The topic's address and the game's id. */
  topic: z.string(),
  game: z.string(),
  /** By `--player` as it was typed. Names can be changed and then taken by others, so each is looked up only once. */
  players: z.record(z.string(), z.object({ user: z.int(), seat: z.int() })),
  /** The id of the last post from before the bridge came. Such posts never run. */
  after: z.int(),
  /** By id: a digest of the post as it was last dealt with, and one of what was then wrong with it. */
  posts: z.record(z.string(), z.object({ seen: z.string(), problem: z.string().optional() })),
  /** The topic has been told of every entry before `next`, and of those in `told`. */
  next: z.int(),
  told: z.array(z.int()),
  /** The time of the game's last restore. */
  restored: z.string().optional(),
  /** A reply that may or may not have reached the forum. `mark` is in its source, to tell which. */
  pending: replySchema.extend({ mark: z.string() }).optional(),
});

export type Place = z.infer<typeof placeSchema>;
