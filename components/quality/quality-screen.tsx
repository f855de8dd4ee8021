"use client";

import { useQuery } from "@tanstack/react-query";
import { Gauge } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "@/lib/client/api";
import { projectKey } from "@/lib/client/queries";
import type { QualityReport } from "@/lib/pipeline/quality/report";
import type { Chart } from "../charts/chart";
import { ChartCard } from "../charts/chart-card";
import { EmptyState, Loaded } from "../ui/states";
import { ChangesSection } from "./changes-section";
import { FinalSection, PeopleSection } from "./people-section";
import { PullSection } from "./pull-section";

const CAUSES = { ambiguous_clip: "Ambiguous clip", guidelines_gap: "Gap in the guidelines", slip: "Slip" };

function progressChart({ progress }: QualityReport): Chart {
  return {
    kind: "line",
    title: "Progress",
    note: "Chains in all, at the end of each day.",
    labelHeading: "Day",
    labels: progress.map(({ day }) => day),
    series: [
      { name: "Annotated", values: progress.map(({ annotated }) => annotated) },
      { name: "Verified", values: progress.map(({ verified }) => verified) },
    ],
  };
}

function causesChart({ causes, labels }: QualityReport): Chart {
  const fields = [...new Set(causes.map(({ field }) => field))];
  const countsOf = (cause: string): number[] =>
    fields.map((field) => causes.find((each) => each.field === field && each.cause === cause)?.count ?? 0);
  return {
    kind: "stacked",
    title: "Causes of disputes",
    note: "As leads noted them in review.",
    labelHeading: "Field",
    labels: fields.map((field) => (field === null ? "A whole chain or clip" : (labels[field] ?? field))),
    series: Object.entries(CAUSES).map(([cause, name]) => ({ name, values: countsOf(cause) })),
  };
}

function Report({ projectId, report }: { projectId: string; report: QualityReport }): ReactNode {
  if (report.people.length === 0) {
    return (
      <div className="card">
        <EmptyState
          icon={Gauge}
          title="Nobody has handed in a clip yet"
          text="Then you will see here how often people change the drafts, how long they take, and whether they catch planted mistakes."
        />
      </div>
    );
  }
  return (
    <>
      <div className="grid gap-5 md:grid-cols-2">
        <ChartCard chart={progressChart(report)} />
        <ChartCard chart={causesChart(report)} empty="No lead has noted a cause yet." />
      </div>
      <PeopleSection people={report.people} />
      <FinalSection people={report.people} />
      <PullSection projectId={projectId} report={report} />
      <ChangesSection report={report} />
    </>
  );
}

export function QualityScreen({ projectId }: { projectId: string }): ReactNode {
  const report = useQuery({
    queryKey: projectKey(projectId, "quality"),
    queryFn() {
      const { timeZone } = new Intl.DateTimeFormat().resolvedOptions();
      return api<QualityReport>("GET", `/projects/${projectId}/quality`, {
        query: { timeZone },
        patient: true,
      });
    },
    refetchOnWindowFocus: false,
  });
  return <Loaded query={report}>{(data) => <Report projectId={projectId} report={data} />}</Loaded>;
}
