/** Moves a join link's token out of the address bar and the history, and into the form that trades it for a cookie. */
export function takeJoinLink(): void {
  const form = document.querySelector<HTMLFormElement>('form#join');
  const input = form?.querySelector('input');
  if (!form || !input || !/^#seat/i.test(location.hash)) return;
  input.value = location.href;
  history.replaceState(null, '', location.pathname);
  if ('automatic' in form.dataset) form.submit();
  else form.querySelector('button')?.focus();
}
