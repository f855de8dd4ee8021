"use client";

import { ChartNoAxesGantt } from "lucide-react";
import type { ReactNode } from "react";
import { counted } from "@/lib/formats/count";
import type { ProjectView } from "@/lib/pipeline/projects";
import type { ObserversReport } from "@/lib/protocols/appraisal/reports/observers";
import type { ScoresReport } from "@/lib/protocols/appraisal/reports/scores";
import { VALENCES } from "@/lib/protocols/appraisal/vocabulary";
import { ChartCard } from "../charts/chart-card";
import { useStudyReport } from "../study/use-report";
import { Notice } from "../ui/notice";
import { EmptyState, Loaded } from "../ui/states";
import { groupChart, LEVEL_LAYOUT, levelChart, overallChart, ratingLayout } from "./charts";
import { DifferingNarratives } from "./differing-narratives";
import { ScoreTable } from "./score-table";

function Coverage({ counts }: Pick<ObserversReport, "counts">): ReactNode {
  const { narratives, compared, authors, observers, modelLabelled } = counts;
  const records = `${counted(authors, "author's record", "authors' records")} and ${counted(observers, "observer's record", "observers' records")}`;
  return (
    <>
      {compared > 0 ? (
        <p className="text-muted">
          Authors against observers, on the {compared.toLocaleString("en")} of{" "}
          {counted(narratives, "narrative")} with both: {records}. Intervals come from resampling narratives.
        </p>
      ) : (
        <Notice>
          No narrative has both its author&apos;s record and an observer&apos;s yet. These are {records}.
        </Notice>
      )}
      {modelLabelled > 0 && (
        <Notice tone="warn">
          Model-labelled: {modelLabelled.toLocaleString("en")} of these{" "}
          {counted(authors + observers, "record")}. They are no evidence of how people judge.
        </Notice>
      )}
    </>
  );
}

function Scores({ project }: { project: ProjectView }): ReactNode {
  const query = useStudyReport<ScoresReport>(project.id, "scores");
  return <Loaded query={query}>{(report) => <ScoreTable report={report} />}</Loaded>;
}

function Figures({ project, report }: { project: ProjectView; report: ObserversReport }): ReactNode {
  if (report.counts.authors + report.counts.observers === 0) {
    const text = "Authors' and observers' answers are compared here, once some are handed in or imported.";
    return <EmptyState icon={ChartNoAxesGantt} title="No records yet" text={text} />;
  }
  const levels = VALENCES.map((valence) => report.levels[valence]);
  return (
    <>
      <Coverage counts={report.counts} />
      <ChartCard chart={overallChart(report.ratings, ratingLayout(report.wording))} />
      <ChartCard chart={overallChart(levels, LEVEL_LAYOUT)} />
      <div className="grid gap-4 lg:grid-cols-2">
        {[levelChart, groupChart]
          .flatMap((chartOf) => VALENCES.map((valence) => chartOf(report, valence)))
          .map((chart) => (
            <ChartCard key={chart.title} chart={chart} />
          ))}
      </div>
      <Scores project={project} />
      <DifferingNarratives projectId={project.id} report={report} />
    </>
  );
}

export function AppraisalResults({ project }: { project: ProjectView }): ReactNode {
  const query = useStudyReport<ObserversReport>(project.id, "observers");
  return <Loaded query={query}>{(report) => <Figures project={project} report={report} />}</Loaded>;
}
