import type { JSX } from 'hono/jsx/jsx-runtime';
import { counted } from '../../../core/rules/sentence.ts';
import type { ShownVisit } from '../../../present/state.ts';
import { Layout } from '../layout.tsx';
import { gamePath } from '../paths.ts';

/** The browser gathers the export a page at a time, since Lambda cannot answer with more than 6 MB. */
export const ExportPage = ({ visit, verifier }: { visit: ShownVisit; verifier: string }): JSX.Element => (
  <Layout title="Export" visit={visit} tab="log" scripts={['site-download.js']} narrow>
    <h1>Take the game with you</h1>
    <p>
      The export is one file with every entry, the proof of every roll and this server’s signature over them all. Anyone
      can check it without the server, with <code>casting-ledger verify</code> or with{' '}
      <a href={verifier} download="verifier.html">
        the verifier
      </a>
      , a page that works from their own disk.
    </p>
    <p class="muted">It holds the notes, but no secret roll that is still unrevealed and nobody’s join link.</p>
    <div>
      <button
        type="button"
        id="download"
        class="with-script"
        data-entries={gamePath(visit.game.id, 'entries.json')}
        data-name={visit.game.state.name}
      >
        Download {counted(visit.game.state.seq + 1, 'entry', 'entries')}
      </button>
      <progress id="progress" aria-label="Entries fetched" hidden />
      <p id="outcome" class="hint" role="status" />
      <noscript>
        The download needs JavaScript. Without it, use <code>casting-ledger export</code>.
      </noscript>
    </div>
  </Layout>
);
