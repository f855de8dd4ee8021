"use client";

import type { ReactNode } from "react";
import type { ProjectView } from "@/lib/pipeline/projects";
import type { NarrativeReport } from "@/lib/protocols/appraisal/reports/narrative";
import { VALENCES } from "@/lib/protocols/appraisal/vocabulary";
import { ChartCard } from "../charts/chart-card";
import { useStudyReport } from "../study/use-report";
import { Notice } from "../ui/notice";
import { Loaded } from "../ui/states";
import { LEVEL_LAYOUT, narrativeChart, ratingLayout } from "./charts";
import { ChosenGroups } from "./chosen-groups";
import { ReasoningComparison } from "./reasoning-comparison";

function Comparison({ report }: { report: NarrativeReport }): ReactNode {
  const { author, observers, wording } = report;
  if (!author && observers.length === 0) return null;
  return (
    <>
      {!author && (
        <Notice>Its author has no record here, so there is nothing to hold the observers against.</Notice>
      )}
      {observers.length === 0 && <Notice>No observer has answered yet.</Notice>}
      {[author, ...observers].some((voice) => voice?.modelLabelled) && (
        <Notice tone="warn">These figures include model-labelled records.</Notice>
      )}
      <ChartCard chart={narrativeChart(report, ratingLayout(wording))} />
      <ChartCard chart={narrativeChart(report, LEVEL_LAYOUT)} />
      <div className="grid gap-4 lg:grid-cols-2">
        {VALENCES.map((valence) => (
          <ChosenGroups key={valence} report={report} valence={valence} />
        ))}
      </div>
      <ReasoningComparison report={report} />
    </>
  );
}

export function AppraisalItemReport({
  project,
  itemId,
}: {
  project: ProjectView;
  itemId: string;
}): ReactNode {
  const query = useStudyReport<NarrativeReport>(project.id, "narrative", { itemId });
  return <Loaded query={query}>{(report) => <Comparison report={report} />}</Loaded>;
}
