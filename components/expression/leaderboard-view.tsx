import { Trophy } from "lucide-react";
import type { ReactNode } from "react";
import type { ProjectView } from "@/lib/pipeline/projects";
import type { Leaderboard } from "@/lib/protocols/expression/leaderboard";
import { MEASURES } from "@/lib/protocols/expression/measures";
import { ChartCard } from "../charts/chart-card";
import { Choice } from "../leaderboard/choice";
import { ModelLabelledNotice } from "../study/model-labelled-notice";
import { useStudyReport } from "../study/use-report";
import { ButtonLink } from "../ui/button";
import { EmptyState, Loaded } from "../ui/states";
import { channelMap, emotionMap, templateMap } from "./heat-maps";
import { StandingsTable } from "./standings-table";
import { useChoice } from "./use-choice";

function HeatMaps({ board }: { board: Leaderboard }): ReactNode {
  const [chosen, choose] = useChoice("measure");
  const measure = MEASURES.find(({ key }) => key === chosen) ?? MEASURES[0];
  return (
    <>
      <Choice label="Heat maps of" value={measure.key} options={MEASURES} onChange={choose} />
      <ChartCard chart={emotionMap(board, measure)} />
      <ChartCard chart={templateMap(board, measure)} />
      <ChartCard chart={channelMap(board)} />
    </>
  );
}

function Unrated({ projectId, hasVideos }: { projectId: string; hasVideos: boolean }): ReactNode {
  const text = hasVideos
    ? "The leaderboard fills as people rate videos, or as a model judges them."
    : "Import prompts.json and a folder of videos for each generator.";
  return (
    <div className="card">
      <EmptyState icon={Trophy} title={hasVideos ? "No ratings yet" : "No videos yet"} text={text}>
        <ButtonLink href={`/projects/${projectId}/${hasVideos ? "inquiries" : "import"}`}>
          {hasVideos ? "Ask a model" : "Import"}
        </ButtonLink>
      </EmptyState>
    </div>
  );
}

export function LeaderboardView({ project }: { project: ProjectView }): ReactNode {
  const [source, choose] = useChoice("source");
  const query = useStudyReport<Leaderboard>(project.id, "leaderboard", { source });
  return (
    <Loaded query={query}>
      {(board) => (
        <>
          {board.sources.length > 1 && (
            <Choice label="Ratings by" value={board.source.key} options={board.sources} onChange={choose} />
          )}
          {board.source.ratings === 0 ? (
            <Unrated projectId={project.id} hasVideos={board.standings.length > 0} />
          ) : (
            <>
              <ModelLabelledNotice
                count={board.source.modelLabelled}
                of={board.source.ratings}
                noun="rating"
              />
              <StandingsTable board={board} />
              <HeatMaps board={board} />
            </>
          )}
        </>
      )}
    </Loaded>
  );
}
