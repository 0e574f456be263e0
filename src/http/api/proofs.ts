import * as z from 'zod';
import { hex } from '../../core/proof/entry.ts';
import { consistencySpans, inclusionSpans } from '../../core/proof/tree-proofs.ts';
import { invalid } from '../../core/rules/refusal.ts';
import { hashesOf } from '../../ledger/proofs.ts';
import { look, type ShownGame } from '../../present/state.ts';
import { type Route, route } from './route.ts';

export const proofView = z.object({ hashes: z.array(hex(32)).describe('As RFC 6962 orders them.') });

const size = z.int().min(1);

function sizeWithin({ state }: ShownGame, field: string, wanted: number | undefined): number {
  const now = state.seq + 1;
  return (wanted ?? now) <= now ? (wanted ?? now) : invalid(field, `must be at most ${now}, the size of the log`);
}

export const proofRoutes: Route[] = [
  route({
    id: 'proveInclusion',
    method: 'get',
    path: '/v1/games/{game}/proofs/inclusion',
    summary: 'Proof that an entry is in the tree of a given size.',
    access: 'reader',
    query: z.strictObject({ seq: z.int().min(0), size: size.optional().describe('By default the log’s size now.') }),
    answer: proofView,
    async handle({ ledger, game, credential, query }) {
      const tree = sizeWithin((await look(ledger, game, credential)).game, 'size', query.size);
      if (query.seq >= tree) invalid('seq', `must be below the size, ${tree}`);
      return { hashes: await hashesOf(ledger.store, game, inclusionSpans(query.seq, tree)) };
    },
  }),
  route({
    id: 'proveConsistency',
    method: 'get',
    path: '/v1/games/{game}/proofs/consistency',
    summary: 'Proof that the tree of one size is the start of the tree of another.',
    access: 'reader',
    query: z.strictObject({
      from: size.describe('The older size.'),
      to: size.optional().describe('By default the log’s size now.'),
    }),
    answer: proofView,
    async handle({ ledger, game, credential, query }) {
      const to = sizeWithin((await look(ledger, game, credential)).game, 'to', query.to);
      if (query.from > to) invalid('from', `must be at most ${to}, the newer size`);
      return { hashes: await hashesOf(ledger.store, game, consistencySpans(query.from, to)) };
    },
  }),
];
