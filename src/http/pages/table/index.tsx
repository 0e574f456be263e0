import { Hono } from 'hono';
import { snippetFor } from '../../../present/past.ts';
import { present } from '../../../present/record.ts';
import { lookBack, type ShownMoment, type ShownVisit } from '../../../present/state.ts';
import { listRecords, resolveFilter } from '../../../present/timeline.ts';
import { entriesQuery } from '../../api/entries.ts';
import { queryParser, seqIn } from '../../api/request.ts';
import type { Services } from '../../services.ts';
import { assetPath } from '../assets.ts';
import { pageResponse } from '../layout.tsx';
import { visitOf } from '../session.ts';
import { ExportPage } from './export-page.tsx';
import { type Result, TablePage } from './table-page.tsx';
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

  const resultOf = (moment: ShownMoment): Result => ({
    record: present(ledger, moment, moment.item, moment.entry),
    bbcode: snippetFor(ledger, [moment], 'bbcode'),
    markdown: snippetFor(ledger, [moment], 'markdown'),
  });

  return new Hono()
    .get('/g/:game', async (c) => {
      const visit = await visitOf(ledger, c);
      const [past, done] = await Promise.all([
        momentAt(visit, c.req.query('at')),
        momentAt(visit, c.req.query('done')),
      ]);
      const state = past && past.entry.seq < visit.game.state.seq ? past.after : visit.game.state;
      const { records } = await listRecords(ledger, visit, { from: state.seq, limit: RECENT, descending: true });
      return pageResponse(
        services,
        <TablePage visit={visit} state={state} recent={records} result={done && resultOf(done)} />,
      );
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
