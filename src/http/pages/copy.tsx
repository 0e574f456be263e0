import type { JSX } from 'hono/jsx/jsx-runtime';

interface CopyProps {
  readonly text: string;
  readonly label: string;
  /** For screen readers, where the label leans on a heading. */
  readonly name?: string;
  readonly quiet?: boolean;
}

export const CopyButton = ({ text, label, name, quiet }: CopyProps): JSX.Element => (
  <button type="button" class={quiet ? 'quiet small with-script' : 'with-script'} aria-label={name} data-copy={text}>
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
