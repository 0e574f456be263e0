import { once } from 'node:events';
import { exportLines } from '../client/export.ts';
import { fetchExport, linkIn } from './remote.ts';

/** Writes nothing until the whole game is here, so a failure never leaves part of an export. */
export async function exportToOutput(url: string): Promise<void> {
  for (const line of exportLines(await fetchExport(linkIn(url)))) {
    if (process.stdout.write(line)) continue;
    const readerGone = await once(process.stdout, 'drain').then(
      () => false,
      () => true,
    );
    if (readerGone) return;
  }
}
