import type { Scoring } from "@/lib/protocols/scoring";
import { groupBy } from "@/lib/stats/groups";
import { evidenceSchema } from "../evaluation/settings";
import type { Entrant } from "./entrants";
import { EVIDENCE_NAMES, methodOf } from "./setup-words";
import type { Standing } from "./standings";
import { partKey, type Tally } from "./tally";

/** Mean scores from 0 to 100, a column for each field or setting. Null where there is nothing to average. */
export interface Grid {
  title: string;
  help: string;
  columns: string[];
  rows: { name: string; values: (number | null)[] }[];
}

export interface Confusion {
  field: string;
  name: string;
  labels: readonly string[];
  /** By entry: a row for each reference label; a column for each answered label, and one for anything else. */
  counts: Record<string, number[][]>;
}

function gridOf(
  entrants: readonly Entrant[],
  columns: { key: string; label: string }[],
): Pick<Grid, "columns" | "rows"> {
  const filled = columns.filter(({ key }) => entrants.some(({ tally }) => tally.means.has(key)));
  const meanOf = ({ means }: Tally, key: string): number | null => {
    const mean = means.get(key);
    return mean ? (100 * mean.sum) / mean.n : null;
  };
  return {
    columns: filled.map(({ label }) => label),
    rows: entrants.map(({ name, tally }) => ({ name, values: filled.map(({ key }) => meanOf(tally, key)) })),
  };
}

export function fieldScores({ fields }: Scoring, entrants: readonly Entrant[]): Grid {
  const help = "Each field's mean over the pairs in which it counts, whatever their task.";
  return { title: "Fields", help, ...gridOf(entrants, [...fields]) };
}

export function breakdowns(scoring: Scoring, entrants: readonly Entrant[]): Grid[] {
  const grids = scoring.breakdowns.map(({ title, help, parts }, breakdown) => {
    const columns = parts.map(({ label }, part) => ({ key: partKey(breakdown, part), label }));
    return { title, help, ...gridOf(entrants, columns) };
  });
  return grids.filter(({ columns }) => columns.length > 0);
}

function matrixOf(size: number, cells: Int16Array | undefined): number[][] {
  const counts = new Uint32Array(size * (size + 1));
  for (const cell of cells ?? []) if (cell >= 0) counts[cell] = (counts[cell] ?? 0) + 1;
  return Array.from({ length: size }, (_, row) => [
    ...counts.subarray(row * (size + 1), (row + 1) * (size + 1)),
  ]);
}

export function confusions({ fields }: Scoring, entrants: readonly Entrant[]): Confusion[] {
  return fields.flatMap(({ key, label, confusable: labels }) => {
    if (!labels || !entrants.some(({ tally }) => tally.means.has(key))) return [];
    const counts = entrants.map(
      ({ id, tally }) => [id, matrixOf(labels.length, tally.cells.get(key))] as const,
    );
    return [{ field: key, name: label, labels, counts: Object.fromEntries(counts) }];
  });
}

/** The models that were run with more than one kind of evidence. Of two runs with the same, the later counts. */
export function ablation(entrants: readonly Entrant[], standings: ReadonlyMap<string, Standing>): Grid {
  const runs = entrants.flatMap(({ id, evaluation }) => {
    const { model, evidence, promptVersion } = evaluation?.settings ?? {};
    if (!evaluation || !model || !evidence) return [];
    const name = [model.name, ...methodOf(evaluation)].join(", ");
    const key = JSON.stringify([name, model.modelId, promptVersion]);
    return [{ id, key, name, evidence, score: standings.get(id)?.score ?? null }];
  });
  const oldestFirst = runs.sort((a, b) => (a.id < b.id ? -1 : 1));
  const varied = [...groupBy(oldestFirst, ({ key }) => key).values()].filter(([first, ...others]) =>
    others.some(({ evidence }) => evidence !== first.evidence),
  );
  const kinds = evidenceSchema.options.filter((kind) =>
    varied.flat().some(({ evidence }) => evidence === kind),
  );
  return {
    title: "Evidence ablation",
    help: "One model's score, by what it was given beside the question.",
    columns: kinds.map((kind) => EVIDENCE_NAMES[kind]),
    rows: varied.map((own) => ({
      name: own[0].name,
      values: kinds.map((kind) => own.findLast(({ evidence }) => evidence === kind)?.score ?? null),
    })),
  };
}
