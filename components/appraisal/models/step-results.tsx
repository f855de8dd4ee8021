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
import { Switch } from "@/components/ui/switch";
import { Count, Score } from "./figures";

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
  { task: "positive-labels", measure: "micro_f1", name: "Pos. micro F1" },
  { task: "negative-labels", measure: "micro_f1", name: "Neg. micro F1" },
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

interface TableProps {
  title: string;
  note: string;
  task: Task | undefined;
  rows: readonly ScoreRow[];
}

function ScoreTable({ title, note, task, rows }: TableProps): ReactNode {
  const columns = columnsOf(task, rows);
  if (rows.length === 0) return null;
  return (
    <FigureTable
      {...{ title, note }}
      columns={["Who", "Narratives", "Missing", ...columns.map(({ name }) => name)]}
    >
      {rows.map(({ id, name, given, narratives, missing, scores }, place) => (
        <FigureRow
          key={id ?? place}
          name={
            <>
              <bdi className={id === null ? "text-accent" : "user-text"}>{name}</bdi>
              <span className="block text-xs font-normal text-muted">{given}</span>
            </>
          }
        >
          <Count count={narratives} />
          {missing ? <Count {...missing} /> : <td />}
          {columns.map((column) => (
            <Score key={column.name} estimate={scores[column.task]?.[column.measure]} />
          ))}
        </FigureRow>
      ))}
    </FigureTable>
  );
}

/** Each step from the story, and whether being given earlier steps helps. */
export function StepResults({ projectId }: { projectId: string }): ReactNode {
  const [task, setTask] = useState<Task>();
  const [among, setAmong] = useState<Among>("answered");
  const own = useStudyReport<StepsReport>(projectId, "steps", { task, among });
  const observed = useStudyReport<StepsReport>(projectId, "steps", { task, among: "observed" });
  const { rows = [], authored = 0 } = own.data ?? {};
  const isPartial = among === "all" || rows.some(({ narratives }) => narratives < authored);
  const intervals = task ? " Intervals are 95%, from resampling narratives." : "";
  return (
    <>
      <div className="flex flex-wrap items-center gap-x-8 gap-y-2">
        <Choice
          label="Step"
          value={task ?? ""}
          options={STEPS}
          onChange={(key) => setTask(TASKS.find((each) => each === key))}
        />
        {isPartial && (
          <Switch
            label="Count narratives that were not asked as missing"
            help="As the benchmark's scorer and undertone score do."
            checked={among === "all"}
            onChange={(event) => setAmong(event.target.checked ? "all" : "answered")}
          />
        )}
      </div>
      <Loaded query={own}>
        {(report) =>
          report.rows.length === 0 ? (
            <p className="text-sm text-muted">No model has answered this step.</p>
          ) : (
            <ScoreTable
              title="Against the authors"
              note={`Lower is better for RMSE, and higher for the rest.${intervals}`}
              task={task}
              rows={report.rows}
            />
          )
        }
      </Loaded>
      {own.data && (
        <Loaded query={observed}>
          {(report) => (
            <ScoreTable
              title="Beside the observers"
              note="On the observed narratives. Each row of observers has the same ones as the models above it."
              task={task}
              rows={report.rows}
            />
          )}
        </Loaded>
      )}
    </>
  );
}
