import { Users } from "lucide-react";
import { type ReactNode, useState } from "react";
import { counted } from "@/lib/formats/count";
import type { BaselineView, Comparison } from "@/lib/pipeline/baseline/report";
import { PARSE_MARK_LEGEND } from "@/lib/protocols/score-summary";
import { sum } from "@/lib/stats/statistic";
import { FigureRow, FigureTable } from "../agreement/figure-table";
import { Figure, Introduction } from "../diagnostics/figures";
import { type Place, useBenchmarkReport, useChange } from "../diagnostics/place";
import { SampleDialog } from "../diagnostics/sample-dialog";
import { points } from "../leaderboard/figures";
import { Section } from "../shell/section";
import { Button, ButtonLink } from "../ui/button";
import { Notice } from "../ui/notice";
import { ProgressBar } from "../ui/progress-bar";
import { EmptyState, ErrorNotice, Loaded } from "../ui/states";

function ComparisonTable({
  name,
  comparison: { scoreName, tasks, rows },
}: {
  name: string;
  comparison: Comparison;
}): ReactNode {
  const hasMarks = rows.some(({ standing }) => tasks.some((task) => standing.tasks[task]?.mark));
  return (
    <FigureTable
      title={`${name} and the models, on the same pairs`}
      note={hasMarks ? `${scoreName}. ${PARSE_MARK_LEGEND}` : scoreName}
      columns={["Answered by", "Score", ...tasks]}
    >
      {rows.map(({ id, name, standing }) => (
        <FigureRow key={id} name={<span className="user-text">{name}</span>}>
          <td>
            <Figure value={standing.score} interval={standing.interval} format={points} />
          </td>
          {tasks.map((task) => (
            <td key={task} className="tabular-nums">
              {points(standing.tasks[task]?.score)}
              {standing.tasks[task]?.mark}
            </td>
          ))}
        </FigureRow>
      ))}
    </FigureTable>
  );
}

function closingWords(isOpen: boolean, answered: number): string {
  if (!isOpen) return "Open it again";
  return answered === 0 ? "Discard it" : `Close it at ${counted(answered, "answer")}`;
}

function BaselineCard({ place, baseline }: { place: Place; baseline: BaselineView }): ReactNode {
  const { id, name, seed, isOpen, tasks, people, stranded, comparison, isJudged } = baseline;
  const change = useChange(place, "PATCH", `/baselines/${id}`);
  const asked = sum(tasks.map((task) => task.asked));
  const answered = sum(tasks.map((task) => task.answered));
  const needsJudge = (answered === asked || !isOpen) && !isJudged;
  const toJudge = (
    <ButtonLink small href={`/projects/${place.projectId}/evaluations`}>
      Have them judged
    </ButtonLink>
  );
  return (
    <>
      <Section
        title={isOpen ? name : `${name}, closed`}
        intro={`${answered.toLocaleString("en")} of ${counted(asked, "question")} answered, by ${counted(people, "person", "people")}. Seed: ${seed}.`}
      >
        <ProgressBar label="Answered" done={answered} total={asked} />
        <p className="text-sm text-muted tabular-nums">
          {tasks.map((task) => `${task.key}: ${task.answered} of ${task.asked}`).join(" · ")}
        </p>
        {stranded > 0 && (
          <Notice tone="warn">
            No member is left for {counted(stranded, "question")}, since each takes at most one on a clip that
            they have never seen. Invite more people, or close it once the rest are answered.
          </Notice>
        )}
        {needsJudge && (
          <Notice actions={toJudge}>
            Until a judge has rated these answers, only their labels are scored.
          </Notice>
        )}
        {answered < asked && (
          <Button
            className="self-start"
            busy={change.isPending}
            onClick={() => change.mutate({ isOpen: !isOpen })}
          >
            {closingWords(isOpen, answered)}
          </Button>
        )}
        <ErrorNotice error={change.error} />
      </Section>
      {comparison && <ComparisonTable name={name} comparison={comparison} />}
    </>
  );
}

export function BaselinesView({ place }: { place: Place }): ReactNode {
  const query = useBenchmarkReport<BaselineView[]>(place, "/baselines");
  const [isDrawing, setDrawing] = useState(false);
  return (
    <>
      <Introduction text="How well do people do? Members answer a sample of the questions, each on clips that they have never seen, and are judged and scored like any model. They find the questions on the project's overview.">
        <Button variant="primary" onClick={() => setDrawing(true)}>
          Ask people…
        </Button>
      </Introduction>
      <Loaded query={query}>
        {(baselines) =>
          baselines.length === 0 ? (
            <div className="card">
              <EmptyState
                icon={Users}
                title="Nobody has been asked yet"
                text="Draw a sample of this benchmark's questions."
              />
            </div>
          ) : (
            baselines.map((baseline) => <BaselineCard key={baseline.id} place={place} baseline={baseline} />)
          )
        }
      </Loaded>
      {isDrawing && (
        <SampleDialog
          place={place}
          title="Ask people"
          intro="Pairs are drawn at random within each task, from the clips that have a video."
          path="/baselines"
          size={{ name: "perTask", label: "Questions for each task", usual: 50 }}
          onClose={() => setDrawing(false)}
        />
      )}
    </>
  );
}
