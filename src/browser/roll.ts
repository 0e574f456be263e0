import { ask } from './proof/messages.ts';
import { find, show, showProgress, showVerdict } from './proof/panel.ts';
import { rememberPage } from './proof/redraw.ts';

/** A longer log is tens of megabytes, which a phone should not fetch unasked. */
const UNASKED_ENTRIES = 20_000;

const { worker = '', entries } = find('.entry-page').dataset;
const button = find('.verdict button');
const redraw = rememberPage();

function offer(label: string): void {
  button.textContent = label;
  button.hidden = false;
}

async function check(): Promise<void> {
  button.hidden = true;
  show('checking', 'Checking…', 'Your browser is fetching the log, to replay it from the start.');
  const {
    verdict,
    sealed,
    parts = [],
  } = await ask(new Worker(worker, { type: 'module' }), location.href, showProgress);
  if (!redraw(parts)) {
    show('tampered', 'Tampered', 'The server’s page did not show what is in the log. It now shows the true entry.');
    return;
  }
  const pinned = verdict.verdict === 'verified' && verdict.pins > 0 ? ', and history is as this link pinned it' : '';
  const found = sealed ? 'this roll is on the record' : 'this entry is true to the dice and the rules';
  const caveat = sealed ? ' Its dice cannot be checked until it is revealed.' : '';
  showVerdict(verdict, `Your browser replayed the whole game: ${found}${pinned}.${caveat}`);
  if (verdict.verdict === 'unverifiable' && verdict.reason !== 'restored') offer('Try again');
}

button.addEventListener('click', check);
if (Number(entries) <= UNASKED_ENTRIES) {
  void check();
} else {
  show(
    'unchecked',
    'Not checked yet',
    `Checking fetches all ${Number(entries).toLocaleString()} entries of this game.`,
  );
  offer('Check it now');
}
