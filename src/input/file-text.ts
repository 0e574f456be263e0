import { ensureString } from 'ensure-string';

/**
 * The text of a file as people save one. Unless it is asked to stream, Node 20 decodes the quotation marks and dashes
 * of Windows-1252 as control characters.
 */
export const fileText = (file: Uint8Array | string): string =>
  ensureString(file).replace(/[\u0080-\u009f]/g, (control) =>
    new TextDecoder('windows-1252').decode(Uint8Array.of(control.charCodeAt(0)), { stream: true }),
  );
