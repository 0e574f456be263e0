import type { DrawnPart } from '../../http/pages/roll/parts.tsx';
import { localiseTimes } from '../site/times.ts';

/** What a part says: its words and drawings, with times in no particular zone. */
function saidBy(part: Element): string {
  const copy = part.cloneNode(true) as Element;
  for (const time of copy.querySelectorAll('time')) time.replaceWith(time.dateTime);
  const drawings = [...copy.querySelectorAll('path')].map((path) => path.getAttribute('d'));
  return JSON.stringify([copy.textContent, drawings]);
}

/**
 * Notes what the server's page says, before a translator or an extension can change it. The function that it gives
 * puts the browser's own parts in their place, and tells whether the server's said the same.
 */
export function rememberPage(): (parts: readonly DrawnPart[]) => boolean {
  const places = [...document.querySelectorAll<HTMLElement>('[data-part]')];
  const served = new Map(places.map((place) => [place, saidBy(place)]));

  const redraw = ({ name, html, fixed }: DrawnPart): boolean => {
    const [place, ...others] = places.filter(({ dataset }) => dataset.part === name);
    if (!place || others.length > 0) return false;
    const open = [...place.querySelectorAll('details')].map((details) => details.open);
    // Drawn by our own worker, with every user's text escaped.
    place.innerHTML = html;
    for (const [index, details] of place.querySelectorAll('details').entries()) details.open = open[index] ?? false;
    localiseTimes(place);
    return !fixed || saidBy(place) === served.get(place);
  };

  return (parts) => parts.map(redraw).every(Boolean);
}
