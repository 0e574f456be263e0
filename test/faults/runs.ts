/** How long the fault tests run, and what they report. */

/** The seeds that a variable names, as a count (`1000`) or a range (`17-17`); without it, the first `usual`. */
export function seedsFrom(variable, usual) {
  const given = process.env[variable]?.trim() || String(usual);
  const [, first = '1', last] = /^(?:(\d+)-)?(\d+)$/.exec(given) ?? [];
  if (!(Number(last) >= Number(first))) throw new Error(`${variable} must be a count or a range such as 5-9.`);
  return Array.from({ length: last - first + 1 }, (_, index) => Number(first) + index);
}

/** Counts by name. A long run, asked for through `variable`, prints them. */
export function tally(variable) {
  const counts = {};
  return {
    counts,
    count(name, more = 1) {
      counts[name] = (counts[name] ?? 0) + more;
    },
    print() {
      if (process.env[variable]) process.stdout.write(`${JSON.stringify(counts, Object.keys(counts).sort(), 2)}\n`);
    },
  };
}
