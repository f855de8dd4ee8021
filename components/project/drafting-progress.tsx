"use client";

import { useMutation, useQueryClient } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { api } from "@/lib/client/api";
import { projectKey } from "@/lib/client/queries";
import { counted } from "@/lib/formats/count";
import type { RunView } from "@/lib/pipeline/runs/runs";
import { Button } from "../ui/button";
import { Notice } from "../ui/notice";
import { ProgressBar } from "../ui/progress-bar";
import { ErrorNotice } from "../ui/states";

function tally({ done, failed, skipped, total }: RunView): string {
  const parts = [
    `${done} of ${counted(total, "clip")} drafted`,
    failed > 0 && `${failed} failed`,
    skipped > 0 && `${skipped} left alone`,
  ];
  return parts.filter(Boolean).join(", ");
}

function Active({ projectId, run }: { projectId: string; run: RunView }): ReactNode {
  const client = useQueryClient();
  const cancel = useMutation({
    mutationFn: () => api("POST", `/runs/${run.id}/cancel`),
    onSuccess: () => client.invalidateQueries({ queryKey: projectKey(projectId) }),
  });
  return (
    <section aria-label="Drafting" className="card flex flex-col gap-2.5 p-4">
      <div className="flex items-center gap-3">
        <h2 className="font-medium">Drafting with {run.modelName}</h2>
        <span className="mr-auto text-sm text-muted">{tally(run)}</span>
        <Button small busy={cancel.isPending} onClick={() => cancel.mutate()}>
          Stop
        </Button>
      </div>
      <ProgressBar label="Drafting" done={run.total - run.waiting} total={run.total} />
      {run.note && <p className="text-sm text-muted">{run.note}</p>}
      <ErrorNotice error={cancel.error} />
    </section>
  );
}

interface Props {
  projectId: string;
  run: RunView | null;
  /** Whether any clip is still there to be drafted. Once none is, how the last run went no longer matters. */
  matters: boolean;
  /** Leads to the clips that failed. */
  failures?: ReactNode;
}

/** The latest drafting run: live while it works, and afterwards whatever went wrong. */
export function DraftingProgress({ projectId, run, matters, failures }: Props): ReactNode {
  if (!run || (run.state !== "active" && !matters)) return null;
  return (
    <>
      {run.state === "active" && <Active projectId={projectId} run={run} />}
      {run.state === "stopped" && (
        <Notice tone="bad">
          Drafting stopped ({tally(run)}). {run.failure}
        </Notice>
      )}
      {run.state === "finished" && run.failed > 0 && (
        <Notice tone="warn" actions={failures}>
          Drafting with {run.modelName} has ended: {tally(run)}.
        </Notice>
      )}
      {run.warning && <Notice tone="warn">{run.warning}</Notice>}
    </>
  );
}
