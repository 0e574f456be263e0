import {
  isAlias,
  isMap,
  isScalar,
  isSeq,
  LineCounter,
  type Node,
  type Pair,
  parseDocument,
  type Scalar,
  type YAMLMap,
} from 'yaml';
import type { Flaw, Path } from '../../core/rulesets/custom/book/part.ts';
import { adviceOn, NO_BREAK, quotesTaken, syntaxAdvice, wasText } from './yaml-advice.ts';

/** A book's text as plain values, with the line of each. It refuses what YAML has and a book does not. */

export interface Placed extends Flaw {
  readonly line?: number;
}

export interface Parsed {
  /** Its maps are `Map`s. */
  readonly value: unknown;
  /** With any of these, `value` is not to be read. */
  readonly flaws: readonly Placed[];
  /** A flaw with the line of its part or, if that is missing, of the nearest that is there. */
  placed(flaw: Flaw): Placed;
}

/** Past the deepest that a book can be, and far short of what would overflow the stack. */
const DEPTH = 16;

const keyText = ({ key }: Pair): string | undefined =>
  isScalar(key) && key.value !== null ? String(key.value) : undefined;

/** The part under a key or at an index, with the node that its line is taken from. */
function stepInto(node: unknown, step: string | number): [inner: unknown, at: unknown] | undefined {
  if (isSeq(node) && typeof step === 'number') return [node.items[step], node.items[step]];
  // An ordered map may be written as a list. Of a key that is given twice, it is the second that is wrong.
  const pairs = (isSeq(node) ? node.items : [node]).flatMap((map) => (isMap(map) ? map.items : []));
  const pair = pairs.findLast((one) => keyText(one) === step);
  return pair && [pair.value, pair.key];
}

export function parseYaml(text: string): Parsed {
  const lineCounter = new LineCounter();
  const options = {
    version: '1.2',
    schema: 'core',
    uniqueKeys: false,
    prettyErrors: false,
    logLevel: 'error',
  } as const;
  const document = parseDocument(text, { ...options, lineCounter });
  const lineAt = (offset: number): number =>
    Math.max(1, lineCounter.linePos(Math.min(offset, text.trimEnd().length)).line);
  const startOf = (node: unknown): number | undefined => (node as Node | null)?.range?.[0];
  const lines = text.split('\n');
  const flaws: Placed[] = [];

  function flaw(path: Path, node: unknown, detail: string): undefined {
    flaws.push({ path, line: lineAt(startOf(node) ?? 0), detail });
  }

  function readMap(map: YAMLMap, path: Path): unknown {
    const advice = adviceOn(map, text);
    if (advice) return flaw(path, map, advice);
    const values = new Map<string, unknown>();
    for (const pair of map.items) {
      const key = keyText(pair);
      if (key === undefined) flaw(path, pair.key ?? map, 'has a key that is empty, or is not text');
      else if (values.has(key)) flaw([...path, key], pair.key, 'is given twice');
      else {
        read(pair.key, [...path, key], pair.key);
        values.set(key, read(pair.value, [...path, key], pair.key));
      }
    }
    return values;
  }

  /** `holder` is where to point if there is no node. */
  function read(node: unknown, path: Path, holder: unknown): unknown {
    const { anchor, tag } = (node ?? {}) as Partial<Node> & { anchor?: string };
    if (isAlias(node) || anchor)
      return flaw(
        path,
        node,
        'a book has no anchors (&) or aliases (*). Write it out, or put the text in "double quotes"',
      );
    if (tag)
      return flaw(path, node, 'a book has no tags (!). For a formula write “not”, and put text in "double quotes"');
    if (path.length > DEPTH) return flaw(path, node, 'is nested too deeply');
    if (isMap(node)) return readMap(node, path);
    if (isSeq(node)) return node.items.map((item, index) => read(item, [...path, index], node));
    if (!isScalar(node) || node.value === null) {
      const hash = isScalar(node) && node.comment ? '. A “#” starts a comment, unless it is in quotes' : '';
      return flaw(
        path,
        path.length > 0 && typeof path.at(-1) === 'string' ? holder : (node ?? holder),
        `is empty. Give it a value, or leave it out${hash}`,
      );
    }
    const fraction = typeof node.value === 'number' && !/^(?:[-+]?\d+|0x[\da-fA-F]+|0o[0-7]+)$/.test(node.source ?? '');
    return fraction ? flaw(path, node, 'a book has only whole numbers') : node.value;
  }

  /** The innermost part of the book that an offset is in. */
  function pathAt(node: unknown, offset: number, path: Path = []): Path {
    const items: unknown[] = isMap(node) || isSeq(node) ? node.items : [];
    const index = items.findLastIndex(
      (item) => (startOf(isMap(node) ? (item as Pair).key : item) ?? Infinity) <= offset,
    );
    if (index < 0 || path.length > DEPTH || (isMap(node) && path.length > 0 && wasText(node, text))) return path;
    if (!isMap(node)) return pathAt(items[index], offset, [...path, index]);
    const [pair, key] = [items[index] as Pair, keyText(items[index] as Pair)];
    return key === undefined ? path : pathAt(pair.value, offset, [...path, key]);
  }

  // One slip in the syntax sets off many errors, and only the first is sure to be at its cause.
  const [error] = document.errors.toSorted((a, b) => a.pos[0] - b.pos[0]);
  const unbroken = lines.findIndex((line) => /^[ -]*(?:\w+:)?\u00a0/.test(line));
  if (unbroken >= 0) flaws.push({ path: [], line: unbroken + 1, detail: NO_BREAK });
  else if (error) {
    const line = lineAt(error.pos[0]);
    flaws.push({
      path: pathAt(document.contents, error.pos[0]),
      line,
      detail: syntaxAdvice(error, lines[line - 1] ?? ''),
    });
  } else if (document.directives.yaml.version !== '1.2') flaw([], undefined, 'must be YAML 1.2');
  const value = flaws.length === 0 ? read(document.contents, [], undefined) : undefined;

  function placed({ path, detail, unknown, inFormula }: Flaw): Placed {
    let [node, at]: unknown[] = [document.contents, document.contents];
    for (const step of path) {
      const next = stepInto(node, step);
      if (!next) break;
      [node, at] = next;
    }
    const unquoted = isScalar(node) && node.type === 'QUOTE_SINGLE' && inFormula;
    const advice = unquoted ? `. ${quotesTaken(String((node as Scalar).value))}` : '';
    return { path, line: lineAt(startOf(at) ?? 0), detail: detail + advice, unknown };
  }

  return { value, flaws, placed };
}
