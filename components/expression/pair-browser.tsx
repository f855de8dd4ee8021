import { ChevronLeft, ChevronRight, Columns2 } from "lucide-react";
import type { ReactNode } from "react";
import type { ProjectView } from "@/lib/pipeline/projects";
import type { VideoPair } from "@/lib/protocols/expression/pair-reports";
import { Choice } from "../leaderboard/choice";
import { useStudyReport } from "../study/use-report";
import { Button } from "../ui/button";
import { EmptyState, Loaded } from "../ui/states";
import { SideBySide } from "./side-by-side";
import { useChoice } from "./use-choice";

function Browser({ projectId, pairs }: { projectId: string; pairs: VideoPair[] }): ReactNode {
  const [pairId, choosePair] = useChoice("pair");
  const [generator, chooseGenerator] = useChoice("generator");
  const at = Math.max(
    0,
    pairs.findIndex(({ id }) => id === pairId),
  );
  const [previous, pair, next] = [pairs[at - 1], pairs[at], pairs[at + 1]];
  const made = pair?.made.find((each) => each.generator === generator) ?? pair?.made[0];
  if (!pair || !made) {
    const text = "Here you compare the videos that a generator made of a weak prompt and of its strong one.";
    return (
      <div className="card">
        <EmptyState icon={Columns2} title="No videos yet" text={text} />
      </div>
    );
  }
  const generators = pair.made.map((each) => ({ key: each.generator, name: each.generator }));
  const options = pairs.map(({ id }) => ({ key: id, name: id }));
  return (
    <>
      <div className="flex flex-wrap items-center gap-x-5 gap-y-2">
        <Choice label="Generator" value={made.generator} options={generators} onChange={chooseGenerator} />
        <Choice label="Pair" value={pair.id} options={options} onChange={choosePair} />
        <div className="ml-auto flex items-center gap-2 text-sm text-muted tabular-nums">
          {at + 1} of {pairs.length}
          <Button
            disabled={!previous}
            className="text-ink"
            onClick={() => previous && choosePair(previous.id)}
          >
            <ChevronLeft aria-hidden />
            Previous
          </Button>
          <Button disabled={!next} className="text-ink" onClick={() => next && choosePair(next.id)}>
            Next
            <ChevronRight aria-hidden />
          </Button>
        </div>
      </div>
      <SideBySide projectId={projectId} pair={pair} made={made} />
      <p className="text-xs text-muted">
        You will not be asked to rate a video whose prompt you have seen here.
      </p>
    </>
  );
}

export function PairBrowser({ project }: { project: ProjectView }): ReactNode {
  const query = useStudyReport<VideoPair[]>(project.id, "pairs");
  return <Loaded query={query}>{(pairs) => <Browser projectId={project.id} pairs={pairs} />}</Loaded>;
}
