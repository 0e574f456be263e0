import { Document, isScalar, visit } from 'yaml';
import { isObject } from '../core/game/json-schema.ts';
import { canonical } from '../core/proof/bytes.ts';
import type { Fields } from '../core/rules/table.ts';
import { readRulebook } from './rulebook/read.ts';
import { BUNDLED_BOOKS } from './rulebook/shelf.ts';

/** A stored book as YAML that a GM can edit, and that reads back as the same book. */

/** An entry keeps its keys in the order of the alphabet. This is the order in which they are read. */
const KEYS = [
  'name credit tables if that else number counter flag choice text dice formula start min max size declare label',
  'sheet spell harm alerts when roundEnd sceneEnd sceneStart roundStart actions inputs let needs spend approval',
  'roll cap show outcome cases add set say each steps',
].flatMap((words) => words.split(' '));

const ORDERED = ['sheet', 'spell', 'actions', 'inputs', 'let', 'spend', 'cases', 'add', 'set'];

/** A map or list of plain values stays on one line while it is no longer than this. */
const SHORT = 48;

/** A list of one-key maps becomes one map, unless a key comes twice. */
function asMap(list: readonly Fields[]): unknown {
  const entries = list.flatMap(Object.entries).map(([name, value]): [string, unknown] => [name, written(value)]);
  const map = new Map(entries);
  return map.size === list.length ? map : entries.map((entry) => new Map([entry]));
}

function written(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(written);
  if (!isObject(value)) return value;
  const keys = Object.keys(value).sort((a, b) => KEYS.indexOf(a) - KEYS.indexOf(b));
  const part = (key: string, inner: unknown): unknown => {
    if (key === 'tables') return inner;
    return ORDERED.includes(key) && Array.isArray(inner) ? asMap(inner) : written(inner);
  };
  return new Map(keys.map((key) => [key, part(key, value[key])]));
}

/** A bundled book that has not been changed comes with its comments. A game stores none. */
export function bookText(stored: Fields): string {
  const bundled = BUNDLED_BOOKS.find(({ name }) => name === stored.name);
  if (bundled && canonical(readRulebook(bundled.id)) === canonical(stored)) return bundled.yaml;
  const document = new Document(written(stored), { aliasDuplicateObjects: false });
  visit(document, {
    Seq(_, list) {
      list.flow = list.items.every(isScalar);
    },
    Map(key, map, path) {
      const plain = map.items.every(({ value }) => isScalar(value));
      map.flow = key === 'value' && path.length > 3 && plain && JSON.stringify(map).length <= SHORT;
    },
    Scalar(key, scalar) {
      if (key === 'key' && /^(?:0|-?[1-9]\d{0,6})$/.test(String(scalar.value))) scalar.value = Number(scalar.value);
    },
  });
  return document.toString({ lineWidth: 0, flowCollectionPadding: false });
}
