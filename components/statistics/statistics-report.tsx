"use client";

import { useQuery } from "@tanstack/react-query";
import { ChartBar } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "@/lib/client/api";
import { projectKey } from "@/lib/client/queries";
import { formatTime } from "@/lib/formats/time";
import type { Statistics } from "@/lib/pipeline/statistics/statistics";
import { ChartCard } from "../charts/chart-card";
import { ButtonLink } from "../ui/button";
import { EmptyState, Loaded } from "../ui/states";

function Totals({ clips, seconds, chains, approvedPairs }: Statistics): ReactNode {
  const totals = {
    "Clips with a verified chain": clips,
    "Length of video": formatTime(seconds),
    "Verified chains": chains,
    "Approved QA pairs": approvedPairs,
  };
  return (
    <dl className="grid grid-cols-2 gap-4 md:grid-cols-4">
      {Object.entries(totals).map(([name, total]) => (
        <div key={name} className="card px-4 py-3">
          <dt className="text-sm text-muted">{name}</dt>
          <dd className="text-2xl font-semibold tabular-nums">{total.toLocaleString("en")}</dd>
        </div>
      ))}
    </dl>
  );
}

function Report({ projectId, statistics }: { projectId: string; statistics: Statistics }): ReactNode {
  if (statistics.chains === 0) {
    return (
      <div className="card">
        <EmptyState
          icon={ChartBar}
          title="Nothing is verified yet"
          text="Drafts are not counted. The charts appear with the first verified chain."
        >
          <ButtonLink href={`/projects/${projectId}`}>See what comes next</ButtonLink>
        </EmptyState>
      </div>
    );
  }
  return (
    <>
      <Totals {...statistics} />
      <div className="gap-4 *:mb-4 *:break-inside-avoid md:columns-2">
        {statistics.distributions.map(({ key, note, ...tally }) => (
          <ChartCard
            key={key}
            chart={{ ...tally, kind: "stacked", note: tally.labels.length > 0 ? note : undefined }}
            empty={note}
          />
        ))}
      </div>
    </>
  );
}

export function StatisticsReport({ projectId }: { projectId: string }): ReactNode {
  const query = useQuery({
    queryKey: projectKey(projectId, "statistics"),
    queryFn: () => api<Statistics>("GET", `/projects/${projectId}/statistics`),
  });
  return (
    <Loaded query={query}>{(statistics) => <Report projectId={projectId} statistics={statistics} />}</Loaded>
  );
}
