import type * as z from 'zod';
import type { Entry } from '../core/proof/entry.ts';
import type { entriesView } from '../http/api/entries.ts';
import type { meView } from '../http/api/games.ts';
import type { postAnswer } from '../http/api/posts.ts';
import type * as views from '../narrate/views.ts';
import type * as receipts from '../present/receipt.ts';
import type * as records from '../present/record.ts';
import type { entryPayload, pingPayload } from '../webhooks/messages.ts';
import type { Rulesets } from './rulesets.ts';

/** The API's answers, with what depends on the ruleset filled in. Each takes a ruleset's id, and by default is for any. */

export type RulesetId = keyof Rulesets;

type With<T, Own> = T extends unknown ? Omit<T, keyof Own> & Own : never;

export type GameCommand<R extends RulesetId = RulesetId> = Rulesets[R]['command'];
export type GameEvent<R extends RulesetId = RulesetId> = Rulesets[R]['event'];
export type Sheet<R extends RulesetId = RulesetId> = Rulesets[R]['sheet'];

/** A command whose type is not known until the program runs. */
export interface CommandBody {
  readonly type: string;
  readonly [field: string]: unknown;
}

/** A command is checked by its `type`, if the compiler knows which that is. */
export type CommandOfType<R extends RulesetId, T extends string> = { readonly type: T } & (string extends T
  ? CommandBody
  : Extract<GameCommand<R>, { type: T }>);

export type GameEntry<R extends RulesetId = RulesetId> = With<
  Entry,
  { command: Rulesets[R]['recorded'] & { ref?: string }; events: GameEvent<R>[] }
>;

export type CasterView<R extends RulesetId = RulesetId> = With<views.CasterView, { sheet: Sheet<R> }>;

/** For a game of any ruleset, testing `ruleset` tells the compiler which. */
export type GameView<R extends RulesetId = RulesetId> = R extends unknown
  ? With<views.GameView, { ruleset: R; houseRules: Rulesets[R]['houseRules']; casters: CasterView<R>[] }>
  : never;

export type Me<R extends RulesetId = RulesetId> = With<z.infer<typeof meView>, { casters: CasterView<R>[] }>;

export type RecordView<R extends RulesetId = RulesetId> = With<records.RecordView, { entry: GameEntry<R> }>;

export type Receipt<R extends RulesetId = RulesetId> = With<
  receipts.Receipt,
  { entry: GameEntry<R>; casters: CasterView<R>[] }
>;

export type EntriesPage<R extends RulesetId = RulesetId> = With<
  z.infer<typeof entriesView>,
  { records: RecordView<R>[] }
>;

type PostResult = z.infer<typeof postAnswer>['results'][number];

export type PostAnswer<R extends RulesetId = RulesetId> = With<
  z.infer<typeof postAnswer>,
  {
    results: (
      | With<Extract<PostResult, { receipt: unknown }>, { receipt: Receipt<R> }>
      | Extract<PostResult, { problem: unknown }>
    )[];
  }
>;

type EntryPayload = z.infer<typeof entryPayload>;

/** The body of a webhook's request, in the format `ledger`. */
export type WebhookPayload<R extends RulesetId = RulesetId> =
  With<EntryPayload, { data: With<EntryPayload['data'], { entry: GameEntry<R> }> }> | z.infer<typeof pingPayload>;
