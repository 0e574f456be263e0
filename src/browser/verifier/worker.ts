import '../proof/jitless.ts';
import { audit } from '../../audit/audit.ts';
import { parseExport } from '../../audit/read-export.ts';
import { serve } from '../proof/messages.ts';

export interface Task {
  readonly file: File;
  /** Any text with pinned links in it, such as a forum's posts. */
  readonly pasted: string;
}

serve<Task>(async ({ file, pasted }, report) => {
  const parsed = parseExport(new Uint8Array(await file.arrayBuffer()));
  if ('verdict' in parsed) return { verdict: parsed };
  const verdict = await audit(parsed.data, {
    links: pasted.trim() ? [pasted] : [],
    onProgress: (done, total) => report({ doing: 'Replaying', done, total }),
  });
  return { verdict };
});
