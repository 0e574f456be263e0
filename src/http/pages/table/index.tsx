import { Hono } from 'hono';
import { requireGm } from '../../../ledger/access.ts';
import { lookBack, type ShownMoment, type ShownVisit } from '../../../present/state.ts';
import { listRecords, resolveFilter } from '../../../present/timeline.ts';
import { entriesQuery } from '../../api/entries.ts';
import { queryParser, seqIn } from '../../api/request.ts';
import type { Services } from '../../services.ts';
import { assetPath } from '../assets.ts';
import { readForm } from '../form/post.ts';
import { pageResponse } from '../layout.tsx';
import { postWith, resultPath } from '../play/quick.tsx';
import { cookieCredential, visitOf } from '../session.ts';
import { ExportPage } from './export-page.tsx';
import { resultOf } from './result.tsx';
import { sendRoster, type Unsent } from './send-roster.ts';
import { TablePage } from './table-page.tsx';
import { TimelinePage } from './timeline-page.tsx';

const RECENT = 8;
const PAGE = 30;

/** Other parameters are dropped: forums and chat apps add their own to links. */
const parseTimeline = queryParser(entriesQuery.omit({ limit: true, order: true }).strip());

export function tablePages(services: Services): Hono {
  const { ledger } = services;

  async function momentAt(visit: ShownVisit, typed: string | undefined): Promise<ShownMoment | undefined> {
    return typed ? (await lookBack(ledger, visit, [seqIn(typed.trim())]))[0] : undefined;
  }

  async function table(visit: ShownVisit, query: { at?: string; done?: string }, unsent?: Unsent): Promise<Response> {
    const [past, result] = await Promise.all([momentAt(visit, query.at), resultOf(ledger, visit, query.done)]);
    const state = past && past.entry.seq < visit.game.state.seq ? past.after : visit.game.state;
    const { records } = await listRecords(ledger, visit, { from: state.seq, limit: RECENT, descending: true });
    const page = <TablePage visit={visit} state={state} recent={records} result={result} unsent={unsent} />;
    return pageResponse(services, page, { status: unsent?.problem.status });
  }

  return new Hono()
    .get('/g/:game', async (c) => table(await visitOf(ledger, c), c.req.query()))
    .post('/g/:game', async (c) => {
      const visit = await visitOf(ledger, c);
      requireGm(visit);
      const draft = await readForm(c);
      for (const [name, text] of new URL(c.req.url).searchParams) draft.set(name, [text]);
      const { made, unsent } = await sendRoster(services, visit, cookieCredential(c), draft);
      if (!unsent) return c.redirect(resultPath(visit.game.id, draft, made), 303);
      return table(await visitOf(ledger, c), { done: postWith(draft, made) }, unsent);
    })
    .get('/g/:game/timeline', async (c) => {
      const visit = await visitOf(ledger, c);
      const { from, ...typed } = parseTimeline(c.req.url);
      const filter = resolveFilter(visit.game.state, typed, 'first');
      const page = await listRecords(ledger, visit, { ...filter, from, limit: PAGE, descending: true });
      return pageResponse(services, <TimelinePage visit={visit} filter={filter} from={from} page={page} />);
    })
    .get('/g/:game/export', async (c) => {
      const visit = await visitOf(ledger, c);
      return pageResponse(
        services,
        <ExportPage visit={visit} verifier={assetPath(services.assets, 'verifier.html')} />,
      );
    });
}
