import { currentLuck } from '../../jobs/luck/projector.ts';
import { luckView, viewLuck } from '../../jobs/luck/view.ts';
import { look } from '../../present/state.ts';
import { type Route, route } from './route.ts';

export const luckRoutes: Route[] = [
  route({
    id: 'getLuck',
    method: 'get',
    path: '/v1/games/{game}/luck',
    summary: 'Each seat’s faces and outcomes beside the expected ones, and whether that is unusual.',
    description: 'A roll counts for the seat whose roll it was, even if voided. A secret roll counts once revealed.',
    access: 'reader',
    answer: luckView,
    async handle({ ledger, game, credential }) {
      const { state } = (await look(ledger, game, credential)).game;
      return viewLuck(await currentLuck(ledger.store, game), state);
    },
  }),
];
