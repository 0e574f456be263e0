import { createScanner, getNodeValue, type Node, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser';
import type { CommandBody } from '../client/client.ts';
import { bodyLimit, checkJson } from '../http/body.ts';
import { matchAt } from '../input/posts/marks.ts';
import { SetupError } from '../local/setup-error.ts';

/** `line` is where it starts, from 1. `typed` is a line such as `/roll 2d6`, which only its game can read. */
export type FiledCommand = { readonly line: number } & ({ readonly body: CommandBody } | { readonly typed: string });

/** Far past what the API takes, and far short of what would overflow the parser. */
const MAX_DEPTH = 100;
const NESTING: Readonly<Record<string, number>> = { '{': 1, '[': 1, '}': -1, ']': -1 };

const SLASH_LINE = /\/\p{L}[^\r\n]*/uy;

export const fault = (line: number, what: string): SetupError =>
  new SetupError(`Line ${line}: ${what} Nothing was sent.`);

/** The start and end of each value at the top of the text, and the line of each token by its offset. */
function outline(text: string): { spans: [number, number][]; lines: Map<number, number> } {
  const scanner = createScanner(text, true);
  const spans: [number, number][] = [];
  const lines = new Map<number, number>();
  let [depth, start] = [0, 0];
  for (scanner.scan(); scanner.getTokenOffset() < text.length; scanner.scan()) {
    const [offset, line] = [scanner.getTokenOffset(), scanner.getTokenStartLine() + 1];
    lines.set(offset, line);
    if (depth === 0 && text[offset] === ',') continue;
    if (depth === 0) start = offset;
    const typed = depth === 0 && matchAt(SLASH_LINE, text, offset);
    if (typed) scanner.setPosition(offset + typed[0].length);
    depth = Math.max(0, depth + (NESTING[text.charAt(offset)] ?? 0));
    if (depth > MAX_DEPTH) throw fault(line, 'This is nested too deeply.');
    if (depth === 0) spans.push([start, scanner.getPosition()]);
  }
  return { spans: depth > 0 ? [...spans, [start, text.length]] : spans, lines };
}

function commandOf(node: Node, line: number): FiledCommand {
  if (node.type !== 'object') throw fault(line, 'A command is a JSON object, such as {"type": "roll", "dice": "2d6"}.');
  const body = getNodeValue(node);
  try {
    checkJson(body);
  } catch (error) {
    throw fault(line, (error as Error).message);
  }
  if (Buffer.byteLength(JSON.stringify(body)) > bodyLimit(body)) {
    throw fault(line, `A command may have at most ${bodyLimit(body) / 1024} KB.`);
  }
  return { line, body };
}

function decode(bytes: Uint8Array): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new SetupError('The file is not in UTF-8. Save it again as UTF-8. Nothing was sent.');
  }
}

/** Lines with a slash, objects, or arrays of objects, in any layout. Comments and trailing commas are allowed. */
export function parseCommands(bytes: Uint8Array): FiledCommand[] {
  const text = decode(bytes);
  const { spans, lines } = outline(text);
  const commands = spans.flatMap(([start, end]): FiledCommand | FiledCommand[] => {
    const lineAt = (offset: number): number => lines.get(start + offset) ?? (lines.get(start) as number);
    if (matchAt(SLASH_LINE, text, start)) return { line: lineAt(0), typed: text.slice(start, end) };
    const errors: ParseError[] = [];
    const root = parseTree(text.slice(start, end), errors, { allowTrailingComma: true }) as Node;
    const [first] = errors;
    if (first) {
      const words = printParseErrorCode(first.error)
        .replace(/\B[A-Z]/g, ' $&')
        .toLowerCase();
      const within = lineAt(first.offset) === lineAt(0) ? '' : `, in what starts on line ${lineAt(0)}`;
      const token = text.slice(start + first.offset).slice(0, Math.min(first.length, 30));
      throw fault(lineAt(first.offset), `This is not JSON (${words}${token && ` at “${token}”`}${within}).`);
    }
    const nodes = root.type === 'array' ? (root.children ?? []) : [root];
    return nodes.map((node) => commandOf(node, lineAt(node.offset)));
  });
  if (commands.length === 0) throw new SetupError('The file holds no commands. Nothing was sent.');
  return commands;
}
