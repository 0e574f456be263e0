import type { EntriesPage, EntriesQuery } from '../client/client.ts';
import { exportGame, exportLines } from '../client/export.ts';
import { transport } from '../client/transport.ts';

const button = document.querySelector('#download') as HTMLButtonElement;
const progress = document.querySelector('#progress') as HTMLProgressElement;
const outcome = document.querySelector('#outcome') as HTMLElement;

const { get } = transport({ url: location.origin }, button.dataset.entries ?? '');
const entries = (query?: EntriesQuery): Promise<EntriesPage> => get('', query);

async function download(): Promise<string> {
  const file = await exportGame({ entries }, (value, max) => Object.assign(progress, { max, value }));
  const name = `${button.dataset.name?.replace(/[^\p{L}\p{N}]+/gu, '-').replace(/^-|-$/g, '') || 'game'}.json`;
  const href = URL.createObjectURL(new Blob([...exportLines(file)], { type: 'application/json' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  return `Downloaded ${name}.`;
}

button.addEventListener('click', async () => {
  [button.disabled, progress.hidden, outcome.textContent] = [true, false, ''];
  outcome.textContent = await download().catch((error: Error) => `The download failed. ${error.message}`);
  [button.disabled, progress.hidden] = [false, true];
});
