"use client";

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Scale } from "lucide-react";
import { type ReactNode, useState } from "react";
import { api } from "@/lib/client/api";
import { projectKey, useOverview } from "@/lib/client/queries";
import type { ComparisonReport } from "@/lib/pipeline/drafting/comparison";
import { DraftDialog, type DraftScope } from "../project/draft-dialog";
import { isUnderWay, RunProgress } from "../runs/run-progress";
import { Button } from "../ui/button";
import { EmptyState, Loaded } from "../ui/states";
import { ComparisonCard } from "./comparison-card";

const SCOPES: DraftScope[] = [{ which: "compare", label: "Those with one other pass, not begun" }];

export function ComparisonScreen({ projectId, isAdmin }: { projectId: string; isAdmin: boolean }): ReactNode {
  const [isOrdering, setOrdering] = useState(false);
  const run = useOverview(projectId).data?.drafting;
  const report = useQuery({
    queryKey: projectKey(projectId, "draft comparisons", run?.id, run?.state),
    queryFn: () =>
      api<ComparisonReport>("GET", `/projects/${projectId}/drafting/comparisons`, { patient: true }),
    placeholderData: keepPreviousData,
  });
  const order = (
    <Button
      variant="primary"
      className="self-start"
      disabled={isUnderWay(run)}
      onClick={() => setOrdering(true)}
    >
      Draft a second pass…
    </Button>
  );
  return (
    <>
      <RunProgress run={run} />
      <Loaded query={report}>
        {({ comparisons, labels }) =>
          comparisons.length === 0 ? (
            <div className="card">
              <EmptyState
                icon={Scale}
                title="Nothing is compared yet"
                text="Draft some clips. Before people begin them, draft them a second time with another model, method or prompt."
              >
                {order}
              </EmptyState>
            </div>
          ) : (
            <>
              {comparisons.map((comparison, index) => (
                <ComparisonCard key={index} comparison={comparison} labels={labels} />
              ))}
              {order}
            </>
          )
        }
      </Loaded>
      {isOrdering && (
        <DraftDialog
          projectId={projectId}
          isAdmin={isAdmin}
          scopes={SCOPES}
          undrafted={0}
          onClose={() => setOrdering(false)}
        />
      )}
    </>
  );
}
