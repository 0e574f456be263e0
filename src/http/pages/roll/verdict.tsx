import type { Child } from 'hono/jsx';
import type { JSX } from 'hono/jsx/jsx-runtime';

/** The panel in which the page's script shows its verdict. */
export function VerdictPanel({ children }: { children?: Child }): JSX.Element {
  return (
    <section class="verdict" data-verdict="unchecked" aria-label="Verification">
      <div role="status">
        <p class="verdict-title">Not checked yet</p>
        <p class="verdict-text">
          With JavaScript on, your browser replays the whole game and checks this entry for itself.
        </p>
      </div>
      <progress aria-label="Progress of the check" hidden />
      <button type="button" class="small" hidden />
      {children}
    </section>
  );
}
