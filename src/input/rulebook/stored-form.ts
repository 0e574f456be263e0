import { isObject } from '../../core/game/json-schema.ts';

/** A book as it was written, made into its stored form: each map whose order matters becomes a list. */

/** A map as it was written. YAML gives a `Map`, which keeps even whole numbers in their order. */
const entriesOf = (value: unknown): [string, unknown][] | undefined =>
  value instanceof Map
    ? [...value]
    : isObject(value)
      ? Object.entries(value).filter(([, inner]) => inner !== undefined)
      : undefined;

type Shape = (value: unknown) => unknown;

const plain: Shape = (value) => keyed({})(value);

/** Whatever does not have the shape is left as it is, for the reader to name. */
const keyed =
  (shapes: Readonly<Record<string, Shape>>, other: Shape = plain): Shape =>
  (value) => {
    const shapeOf = (key: string): Shape => (Object.hasOwn(shapes, key) ? (shapes[key] as Shape) : other);
    const entries = entriesOf(value);
    if (entries) return Object.fromEntries(entries.map(([key, inner]) => [key, shapeOf(key)(inner)]));
    return Array.isArray(value) ? value.map(plain) : value;
  };

const listed =
  (item: Shape): Shape =>
  (value) =>
    Array.isArray(value) ? value.map(item) : plain(value);

const ordered =
  (item: Shape = plain): Shape =>
  (value) =>
    listed(keyed({}, item))(entriesOf(value)?.map((entry) => new Map([entry])) ?? value);

const steps: Shape = (value) => listed(keyed({ cases: ordered(), add: ordered(), set: ordered(), steps }))(value);

export const storedForm: Shape = keyed({
  sheet: ordered(),
  spell: ordered(),
  when: keyed({}, steps),
  actions: ordered(keyed({ inputs: ordered(), let: ordered(), spend: ordered(), steps })),
});
