const SHOWN_MS = 2000;

/** Makes every button with `data-copy` copy that text. */
export function enableCopying(): void {
  document.addEventListener('click', async ({ target }) => {
    const button = (target as Element).closest<HTMLElement>('[data-copy]');
    if (!button) return;
    const text = button.dataset.copy ?? '';
    try {
      await navigator.clipboard.writeText(text);
    } catch {
      // Browsers keep the clipboard from a plain-HTTP page, such as a server on the home network.
      const box = Object.assign(document.createElement('textarea'), {
        value: text,
        readOnly: true,
        ariaLabel: 'Text to copy',
      });
      button.replaceWith(box);
      box.select();
      return;
    }
    button.dataset.label ??= button.textContent;
    button.ariaLive = 'polite';
    button.textContent = 'Copied';
    setTimeout(() => button.replaceChildren(button.dataset.label ?? ''), SHOWN_MS);
  });
}
