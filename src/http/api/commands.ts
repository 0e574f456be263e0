import { requireSeat } from '../../ledger/access.ts';
import { restingAfter } from '../../ledger/rest.ts';
import { oddsOf, oddsView } from '../../narrate/odds.ts';
import { receiptView, sendCommand } from '../../present/receipt.ts';
import { look } from '../../present/state.ts';
import { readJsonWithBook } from '../body.ts';
import { idempotencyKey, ifMatch } from './request.ts';
import { type Route, route } from './route.ts';

export const commandRoutes: Route[] = [
  route({
    id: 'sendCommand',
    method: 'post',
    path: '/v1/games/{game}/commands',
    summary: 'Check a command against the rules, roll its dice and append it.',
    description: 'A refused command stores nothing. With the operator key, only a reset-seat of a GM is accepted.',
    access: 'seat',
    body: 'command',
    headers: ['Idempotency-Key', 'If-Match'],
    answerHeaders: ['ETag', 'Location', 'Idempotent-Replayed'],
    status: 201,
    answer: receiptView,
    errors: [409, 412],
    async handle({ ledger, game, credential, request, header }) {
      const body = await readJsonWithBook(request);
      const conditions = { idempotencyKey: idempotencyKey(request), ifMatch: ifMatch(request) };
      const { receipt, repeated } = await sendCommand(ledger, { game, credential, body, ...conditions });
      header('Location', `/v1/games/${game}/entries/${receipt.entry.seq}`);
      header('ETag', `"${receipt.entry.seq}"`);
      if (repeated) header('Idempotent-Replayed', 'true');
      return receipt;
    },
  }),
  route({
    id: 'getOdds',
    method: 'post',
    path: '/v1/games/{game}/odds',
    summary: 'The exact chance of each outcome of a command, and its cost.',
    description: 'The command is checked as if it were sent. Nothing is rolled or stored.',
    access: 'seat',
    body: 'command',
    answer: oddsView,
    errors: [409],
    async handle({ ledger, game, credential, request }) {
      const body = await readJsonWithBook(request);
      const visited = await look(ledger, game, credential);
      const { seat } = requireSeat(visited);
      return restingAfter(ledger, visited.game.id, () => oddsOf(visited.game.state, seat, body));
    },
  }),
];
