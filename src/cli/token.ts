import { type Link, readLink } from '../core/proof/link.ts';
import { SetupError } from '../local/setup-error.ts';

/** Where `LEDGER_TOKEN` may go. A link can come from anyone's post, so being in a link earns a host no trust. */

/** The token to send, or a sentence on why there is none. */
type Found =
  { readonly token: string; readonly lack?: undefined } | { readonly token?: undefined; readonly lack: string };

const urlOf = (address: string): URL | undefined => (URL.canParse(address) ? new URL(address) : undefined);

export const isLoopback = ({ hostname }: URL): boolean => /^(localhost|127(\.\d+){3}|\[::1\])$/.test(hostname);

function namedOrigin(typed: string | undefined): string | undefined {
  if (!typed) return undefined;
  const url = urlOf(typed.includes('://') ? typed : `https://${typed}`);
  if (url && /^https?:$/.test(url.protocol)) return url.origin;
  throw new SetupError('LEDGER_TOKEN_HOST must be one host, such as dice.example.org.');
}

/** A link's own token comes first. No message suggests the link's host, which is the one in doubt. */
export function tokenFor(link: Link, env: NodeJS.ProcessEnv): Found {
  if (link.token !== undefined) return { token: link.token };
  const held = env.LEDGER_TOKEN?.trim();
  if (!held) return { lack: 'Give your join link, or set LEDGER_TOKEN to it.' };
  const joining = readLink(held);
  const token = joining ? joining.token : held;
  if (token === undefined)
    throw new SetupError('LEDGER_TOKEN holds a link with no token. A join link has one after #.');
  if (!/^[!-~]+$/.test(token)) throw new SetupError('LEDGER_TOKEN holds characters that no token has. Copy it again.');
  if (joining && joining.game !== link.game) return { lack: 'The join link in LEDGER_TOKEN is for another game.' };

  const to = urlOf(link.base);
  const named = [joining && urlOf(joining.base)?.origin, namedOrigin(env.LEDGER_TOKEN_HOST?.trim())];
  if (to && (isLoopback(to) || named.includes(to.origin))) return { token };
  return {
    lack: `LEDGER_TOKEN was not sent to ${to?.origin ?? 'that address'}, which you have not named for it. Set LEDGER_TOKEN to your join link, or LEDGER_TOKEN_HOST to the host in your join link.`,
  };
}
