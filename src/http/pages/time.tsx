import type { JSX } from 'hono/jsx/jsx-runtime';

const UTC = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeStyle: 'short', timeZone: 'UTC' });

/** An ISO time. It reads in UTC until the site's script puts it in the reader's zone. */
export const Time = ({ at }: { at: string }): JSX.Element => <time datetime={at}>{UTC.format(new Date(at))} UTC</time>;
