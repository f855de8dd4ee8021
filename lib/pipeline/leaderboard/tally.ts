import type { FieldScore, ItemScore, Scoring } from "@/lib/protocols/scoring";
import type { Reference } from "./board";

export interface Mean {
  sum: number;
  n: number;
}

/** One answerer's scores, small enough to keep in memory. The arrays follow the benchmark's lines. */
export interface Tally {
  /** NaN where a line has no score: it was not asked or not answered, is unrated, or has no field that counts. */
  scores: Float64Array;
  parsed: Uint8Array;
  /** By the key of a field, or by `partKey`. */
  means: Map<string, Mean>;
  /** By field: each line's cell in the confusion matrix, counted row by row; -1 where it has none. */
  cells: Map<string, Int16Array>;
  unanswered: number;
  /** Texts with no rating, and those with some but too few. */
  unrated: number;
  underrated: number;
}

export function partKey(breakdown: number, part: number): string {
  return `${breakdown}.${part}`;
}

/** A row for each label, and a column for each and one more for any other answer. Of a set, the main label counts. */
function cellOf(labels: readonly string[], { kind, reference, answer }: FieldScore): number {
  const isOne = kind === "set" || answer.length === 1;
  const column = isOne ? labels.indexOf(answer[0] ?? "") : -1;
  const row = labels.indexOf(reference[0] ?? "");
  return row < 0 ? -1 : row * (labels.length + 1) + (column < 0 ? labels.length : column);
}

export function newTally({ fields }: Scoring, lines: number): Tally {
  const confusable = fields.filter((field) => field.confusable);
  return {
    scores: new Float64Array(lines).fill(NaN),
    parsed: new Uint8Array(lines),
    means: new Map(),
    cells: new Map(confusable.map(({ key }) => [key, new Int16Array(lines).fill(-1)])),
    unanswered: 0,
    unrated: 0,
    underrated: 0,
  };
}

function addToMean({ means }: Tally, key: string, score: number): void {
  const { sum, n } = means.get(key) ?? { sum: 0, n: 0 };
  means.set(key, { sum: sum + score, n: n + 1 });
}

interface ScoredLine extends ItemScore {
  at: number;
  reference: Reference;
  parsed: boolean;
}

export function addLine(tally: Tally, scoring: Scoring, line: ScoredLine): void {
  tally.scores[line.at] = line.score ?? NaN;
  tally.parsed[line.at] = Number(line.parsed);
  for (const scored of line.fields) {
    const { field, score } = scored;
    if (score === null) {
      tally.unrated++;
      continue;
    }
    if (scored.ratingsShort > 0) tally.underrated++;
    addToMean(tally, field, score);
    scoring.breakdowns.forEach(({ parts }, breakdown) => {
      const part = parts.findIndex((each) => each.field === field && each.counts(line.reference));
      if (part >= 0) addToMean(tally, partKey(breakdown, part), score);
    });
    const cells = tally.cells.get(field);
    const labels = cells && scoring.fields.find(({ key }) => key === field)?.confusable;
    if (labels) cells[line.at] = cellOf(labels, scored);
  }
}
