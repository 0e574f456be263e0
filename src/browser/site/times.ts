const LOCAL = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

/** The server writes times in UTC; this puts them in the reader's zone. */
export function localiseTimes(root: ParentNode): void {
  for (const time of root.querySelectorAll('time')) {
    time.title ||= time.textContent;
    time.textContent = LOCAL.format(new Date(time.dateTime));
  }
}
