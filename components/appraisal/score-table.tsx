import type { ReactNode } from "react";
import { counted } from "@/lib/formats/count";
import type { ImportedModel, ScoresReport } from "@/lib/protocols/appraisal/reports/scores";
import {
  MEASURE_NAMES,
  measuresIn,
  type Task,
  TASK_NAMES,
  TASKS,
} from "@/lib/protocols/appraisal/scoring/tasks";
import type { Estimate } from "@/lib/stats/bootstrap";
import { Section } from "../shell/section";

interface Column extends Pick<ImportedModel, "name" | "scores"> {
  notes: string[];
}

function columnsOf({ observers, models }: ScoresReport): Column[] {
  const imported = models.map(({ name, scores, narratives, missing, unknownLabels }) => ({
    name: name || "Predictions",
    scores,
    notes: [
      counted(narratives, "narrative"),
      ...(missing > 0 ? [`${counted(missing, "file")} missing`] : []),
      ...(unknownLabels > 0 ? [counted(unknownLabels, "unknown label")] : []),
    ],
  }));
  if (!observers) return imported;
  const notes = [counted(observers.narratives, "narrative"), counted(observers.records, "record")];
  return [{ name: "Observers", scores: observers.scores, notes }, ...imported];
}

function Score({ estimate }: { estimate?: Estimate }): ReactNode {
  const { value, interval } = estimate ?? {};
  return (
    <td className="whitespace-nowrap tabular-nums">
      {value?.toFixed(3) ?? "–"}
      {interval && (
        <span className="text-xs text-muted"> [{interval.map((end) => end.toFixed(3)).join(", ")}]</span>
      )}
    </td>
  );
}

function TaskRows({ task, columns }: { task: Task; columns: Column[] }): ReactNode {
  const measures = measuresIn(columns.find(({ scores }) => scores[task])?.scores[task] ?? {});
  return (
    <tbody className="border-t">
      {measures.map(([measure], row) => (
        <tr key={measure}>
          {row === 0 && (
            <th scope="rowgroup" rowSpan={measures.length} className="align-top font-medium">
              {TASK_NAMES[task]}
            </th>
          )}
          <th scope="row" className="font-normal whitespace-nowrap text-muted">
            {MEASURE_NAMES[measure]}
          </th>
          {columns.map(({ scores }, column) => (
            <Score key={column} estimate={scores[task]?.[measure]} />
          ))}
        </tr>
      ))}
    </tbody>
  );
}

/** The observers, who are the benchmark's human baseline, beside any imported predictions. */
export function ScoreTable({ report }: { report: ScoresReport }): ReactNode {
  const columns = columnsOf(report);
  if (columns.length === 0) return null;
  return (
    <Section
      title="Scores against the authors"
      intro="CAREBench's measures, from 0 to 1 with 95% intervals. Observers are its human baseline. A lower RMSE is better; for the others, a higher figure is."
    >
      <div tabIndex={0} role="group" aria-label="Scores" className="overflow-x-auto">
        <table className="w-full text-left text-sm [&_:is(th,td)]:py-1 [&_:is(th,td)]:pr-5">
          <thead>
            <tr className="align-top *:font-medium">
              <th scope="col">Step</th>
              <th scope="col">Measure</th>
              {columns.map(({ name, notes }, column) => (
                <th key={column} scope="col">
                  <bdi className="user-text">{name}</bdi>
                  <span className="block text-xs font-normal text-muted">{notes.join(", ")}</span>
                </th>
              ))}
            </tr>
          </thead>
          {TASKS.map((task) => (
            <TaskRows key={task} task={task} columns={columns} />
          ))}
        </table>
      </div>
    </Section>
  );
}
