import { counted } from "@/lib/formats/count";
import { compareNames, foldKey } from "@/lib/formats/file-names";
import type { Countable, Distribution, DistributionOf } from "@/lib/protocols/distribution";

export interface Tally {
  key: string;
  title: string;
  labelHeading: string;
  /** What was counted, or with no labels, why nothing was. */
  note: string;
  labels: string[];
  series: { name: string; values: number[] }[];
}

export type Population = { [Kind in keyof Countable]: readonly Countable[Kind][] };

const NOUNS = { pair: "QA pair", episode: "verified chain", item: "clip" };

function count<Kind extends keyof Countable>(distribution: DistributionOf<Kind>, all: Population): Tally {
  const { of, key, title, labelHeading, series } = distribution;
  const population: readonly Countable[Kind][] = all[of];
  const marked = population.map((each) => distribution.marks(each)).filter((marks) => marks.length > 0);
  if (marked.length === 0) {
    const note = population.length === 0 ? `There are no ${NOUNS[of]}s to count.` : distribution.noneKnown;
    return { key, title, labelHeading, note, labels: [], series: [] };
  }

  // People type metadata, so `home` is `Home`.
  const rows = new Map<string, { label: string; counts: Map<string | undefined, number> }>(
    distribution.labels.map((label) => [foldKey(label), { label, counts: new Map() }]),
  );
  for (const { label, series: name = series[0] } of marked.flat()) {
    const row = rows.get(foldKey(label)) ?? { label, counts: new Map<string | undefined, number>() };
    row.counts.set(name, (row.counts.get(name) ?? 0) + 1);
    rows.set(foldKey(label), row);
  }
  const listed = [...rows.values()];
  const others = listed.splice(distribution.labels.length).sort((a, b) => compareNames(a.label, b.label));
  const ordered = [...listed, ...others];

  const total = counted(population.length, NOUNS[of]);
  return {
    key,
    title,
    labelHeading,
    note:
      marked.length < population.length
        ? `Known for ${marked.length.toLocaleString("en")} of ${total}`
        : total,
    labels: ordered.map(({ label }) => label),
    series: series.map((name) => ({ name, values: ordered.map(({ counts }) => counts.get(name) ?? 0) })),
  };
}

export function tally(distribution: Distribution, population: Population): Tally {
  switch (distribution.of) {
    case "pair":
      return count(distribution, population);
    case "episode":
      return count(distribution, population);
    case "item":
      return count(distribution, population);
  }
}
