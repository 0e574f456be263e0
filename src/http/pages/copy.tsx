import type { JSX } from 'hono/jsx/jsx-runtime';

export const CopyButton = ({ text, label, quiet }: { text: string; label: string; quiet?: boolean }): JSX.Element => (
  <button type="button" class={quiet ? 'quiet small with-script' : 'with-script'} data-copy={text}>
    {label}
  </button>
);

/** A join link or a signing secret. It is text and not a link, so that no slip of the thumb opens it. */
export const ShownOnce = ({ label, text }: { label: string; text: string }): JSX.Element => (
  <div class="card shown-once">
    <p class="eyebrow">{label}</p>
    <code>{text}</code>
    <CopyButton text={text} label="Copy" />
  </div>
);
