import imported from 'morphdom';
import { localiseTimes } from './site/times.ts';

/**
 * The server draws a command's form from what has been typed in it: its lists, its rows and its odds. Without script
 * that takes a button and a new page. With it, the form is redrawn in place as it is filled in.
 */

// Its types describe a CommonJS module; the bundle takes its ES one.
const morphdom = imported as unknown as typeof imported.default;

const TYPING_PAUSE_MS = 350;

const form = document.querySelector('form[data-redraws]') as HTMLFormElement;
const typed = (): string => String(new URLSearchParams([...new FormData(form)] as string[][]));

function morphInto(fresh: Element): void {
  localiseTimes(fresh);
  morphdom(form, fresh, {
    onBeforeElUpdated(from, to) {
      if (from instanceof HTMLDetailsElement) to.toggleAttribute('open', from.open);
      return true;
    },
  });
  form.querySelector<HTMLElement>('[data-added] :is(input:not([type=hidden]), select, textarea)')?.focus();
}

async function redraw(intent: string): Promise<void> {
  const sent = typed();
  const response = await fetch(form.getAttribute('action') ?? '', {
    method: 'POST',
    body: new URLSearchParams(`${sent}&_do=${intent}`),
  });
  const page = new DOMParser().parseFromString(await response.text(), 'text/html');
  const fresh = page.querySelector('form[data-redraws]');
  if (!fresh) throw new Error(page.querySelector('h1 + p')?.textContent ?? response.statusText);
  // An answer to what the form no longer holds would undo the typing since.
  return typed() === sent ? morphInto(fresh) : redraw(intent);
}

const trouble = Object.assign(document.createElement('p'), { className: 'notice warn', role: 'alert' });

let queue = Promise.resolve();
let pending = 0;
let timer: number | undefined;

function enqueue(intent: string): void {
  clearTimeout(timer);
  pending++;
  form.dataset.stale = '';
  queue = queue
    .then(() => redraw(intent))
    .then(
      () => trouble.remove(),
      (error: Error) => {
        trouble.textContent = `The form could not be brought up to date. ${error.message}`;
        form.before(trouble);
      },
    )
    .then(() => void form.toggleAttribute('data-stale', --pending > 0 || trouble.isConnected));
}

form.addEventListener('input', ({ target }) => {
  if (target instanceof HTMLTextAreaElement) return;
  clearTimeout(timer);
  form.dataset.stale = '';
  timer = window.setTimeout(
    enqueue,
    ['text', 'search'].includes((target as HTMLInputElement).type) ? TYPING_PAUSE_MS : 0,
    'redraw',
  );
});

form.addEventListener('submit', (event) => {
  const { value } = event.submitter as HTMLButtonElement;
  if (value === 'send') return clearTimeout(timer);
  event.preventDefault();
  enqueue(value);
});

// The form turns off the browser's own restoring, which would leave its lists at odds with its choices.
const note = form.elements.namedItem('note') as HTMLTextAreaElement | null;
if (note) note.value ||= history.state?.note ?? '';
note?.addEventListener('change', () => history.replaceState({ note: note.value }, ''));
