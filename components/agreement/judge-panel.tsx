"use client";

import { useQuery, useQueryClient } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { api } from "@/lib/client/api";
import { projectKey } from "@/lib/client/queries";
import type { RunView } from "@/lib/pipeline/runs/runs";
import { RunProgress, whileActive } from "../runs/run-progress";
import { StartRunDialog } from "../runs/start-run-dialog";
import { Button } from "../ui/button";
import { ErrorNotice } from "../ui/states";

type Judging = { run: RunView | null };

export function JudgePanel({ projectId, isAdmin }: { projectId: string; isAdmin: boolean }): ReactNode {
  const client = useQueryClient();
  const [choosing, setChoosing] = useState(false);
  const path = `/projects/${projectId}/judging`;
  const queryKey = projectKey(projectId, "judging");
  const judging = useQuery({
    queryKey,
    async queryFn() {
      const before = client.getQueryData<Judging>(queryKey);
      const now = await api<Judging>("GET", path);
      const hasEnded =
        before &&
        now.run?.state !== "active" &&
        (before.run?.state === "active" || before.run?.id !== now.run?.id);
      if (hasEnded) void client.invalidateQueries({ queryKey: projectKey(projectId, "agreement") });
      return now;
    },
    refetchInterval: ({ state }) => whileActive(state.data?.run),
  });
  const run = judging.data?.run;

  return (
    <>
      <ErrorNotice error={judging.error} onRetry={judging.refetch} />
      <RunProgress run={run} />
      {run?.state !== "active" && (
        <Button className="self-start" onClick={() => setChoosing(true)}>
          Have a model judge the texts…
        </Button>
      )}
      {choosing && (
        <StartRunDialog
          title="Judge the texts"
          intro="Each two texts that differ are sent to the model, without their authors, in one call. It rates them same, overlapping or different. What it has rated is not sent again."
          path={path}
          isAdmin={isAdmin}
          onStarted={() => judging.refetch()}
          onClose={() => setChoosing(false)}
        />
      )}
    </>
  );
}
