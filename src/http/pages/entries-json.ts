import { Hono } from 'hono';
import { checkpointOf } from '../../ledger/games.ts';
import { listRecords } from '../../present/timeline.ts';
import { entriesQuery } from '../api/entries.ts';
import { queryParser } from '../api/request.ts';
import { problemOf, problemResponse } from '../problems.ts';
import type { Services } from '../services.ts';
import { visitOf } from './session.ts';

const parseQuery = queryParser(entriesQuery.pick({ from: true, limit: true }));

const HEADERS = { 'Cache-Control': 'no-store', 'X-Content-Type-Options': 'nosniff' };

/** The API's page of entries for the pages' own scripts, which have a cookie and no token. Other sites cannot read it. */
export function entriesJson({ ledger, log }: Services): Hono {
  return new Hono().get('/g/:game/entries.json', async (c) => {
    try {
      const visited = await visitOf(ledger, c);
      const page = await listRecords(ledger, visited, parseQuery(c.req.url));
      return Response.json({ ...page, checkpoint: checkpointOf(visited.game) }, { headers: HEADERS });
    } catch (error) {
      return problemResponse(problemOf(error, log), HEADERS);
    }
  });
}
