import { type ReactNode, useState } from "react";
import type { Among, ScoreRow, StepsReport } from "@/lib/protocols/appraisal/inquiries/step-scores";
import {
  type Measure,
  MEASURE_NAMES,
  measuresIn,
  type Task,
  TASK_NAMES,
  TASKS,
} from "@/lib/protocols/appraisal/scoring/tasks";
import { FigureRow, FigureTable } from "@/components/agreement/figure-table";
import { Choice } from "@/components/leaderboard/choice";
import { useStudyReport } from "@/components/study/use-report";
import { Loaded } from "@/components/ui/states";
import { Change, Count, Score } from "./figures";

interface Column {
  task: Task;
  measure: Measure;
  name: string;
}

/** In the order of the chain. */
const HEADLINES: Column[] = [
  { task: "core-appraisals", measure: "rouge_l", name: "Reasoning ROUGE-L" },
  { task: "appraisals", measure: "rmse", name: "Ratings RMSE" },
  { task: "positive-level", measure: "rmse", name: "Pos. level RMSE" },
  { task: "negative-level", measure: "rmse", name: "Neg. level RMSE" },
  { task: "positive-labels", measure: "micro_f1", name: "Pos. emotions F1" },
  { task: "negative-labels", measure: "micro_f1", name: "Neg. emotions F1" },
];

const STEPS = [
  { key: "", name: "All, in brief" },
  ...HEADLINES.map(({ task }) => ({ key: task, name: TASK_NAMES[task] })),
];

function columnsOf(task: Task | undefined, [row]: readonly ScoreRow[]): Column[] {
  if (!task) return HEADLINES;
  return measuresIn(row?.scores[task] ?? {}).map(([measure]) => ({
    task,
    measure,
    name: MEASURE_NAMES[measure],
  }));
}

const AMONG: { key: Among; name: string }[] = [
  { key: "observed", name: "Those with observers" },
  { key: "answered", name: "All that the model answered" },
  { key: "all", name: "All, the unasked as missing" },
];

function noteOn(task: Task | undefined, rows: readonly ScoreRow[]): string {
  return [
    "Lower is better for RMSE, and higher for the rest.",
    task && "Intervals are 95%.",
    rows.some(({ changes }) => Object.keys(changes).length > 0) &&
      "Under a score is its change from the story alone.",
    rows.filter(({ id }) => id === null).length > 1 &&
      "Each row of observers has the same narratives as the models above it.",
  ]
    .filter(Boolean)
    .join(" ");
}

function ScoreTable({ task, rows }: { task: Task | undefined; rows: readonly ScoreRow[] }): ReactNode {
  const columns = columnsOf(task, rows);
  if (rows.length === 0)
    return <p className="text-sm text-muted">No model has answered this step on these narratives.</p>;
  return (
    <FigureTable
      title="Against the authors"
      note={noteOn(task, rows)}
      columns={["Who, and given what", "Narratives", "Missing", ...columns.map(({ name }) => name)]}
    >
      {rows.map(({ id, name, given, narratives, missing, scores, changes }, place) => (
        <FigureRow
          key={id ?? place}
          name={
            <>
              <bdi className="user-text">{name}</bdi>
              <span className="block text-xs font-normal text-muted">
                {id === null ? "The human baseline" : given}
              </span>
            </>
          }
        >
          <Count count={narratives} />
          {missing ? <Count {...missing} /> : <td />}
          {columns.map((column) => (
            <Score key={column.name} estimate={scores[column.task]?.[column.measure]}>
              <Change estimate={changes[column.task]?.[column.measure]} />
            </Score>
          ))}
        </FigureRow>
      ))}
    </FigureTable>
  );
}

/** Each step from the story, and whether being given earlier steps helps. */
export function StepResults({ projectId }: { projectId: string }): ReactNode {
  const [task, setTask] = useState<Task>();
  const [chosen, choose] = useState<Among>();
  const observed = useStudyReport<StepsReport>(projectId, "steps", { among: "observed" });
  const among = chosen ?? (observed.data?.rows.length === 0 ? "answered" : "observed");
  const report = useStudyReport<StepsReport>(projectId, "steps", { task, among });
  return (
    <>
      <div className="flex flex-wrap items-center gap-x-6 gap-y-2">
        <Choice
          label="Step"
          value={task ?? ""}
          options={STEPS}
          onChange={(key) => setTask(TASKS.find((each) => each === key))}
        />
        <Choice
          label="Narratives"
          value={among}
          options={AMONG}
          onChange={(key) => choose(AMONG.find((each) => each.key === key)?.key)}
        />
      </div>
      <Loaded query={report}>{({ rows }) => <ScoreTable task={task} rows={rows} />}</Loaded>
    </>
  );
}
