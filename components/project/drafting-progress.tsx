"use client";

import type { ReactNode } from "react";
import type { RunView } from "@/lib/pipeline/runs/runs";
import { isUnderWay, RunProgress } from "../runs/run-progress";

interface Props {
  projectId: string;
  run: RunView | null;
  /** Whether any clip is still there to be drafted. Once none is, how the last run went no longer matters. */
  matters: boolean;
  /** Leads to the clips that failed. */
  failures?: ReactNode;
}

/** The latest drafting run: live while it works, and afterwards what it used and whatever went wrong. */
export function DraftingProgress({ run, matters, failures }: Props): ReactNode {
  if (!run || (!isUnderWay(run) && !matters)) return null;
  return (
    <div className="flex shrink-0 flex-col gap-2">
      <RunProgress run={run} />
      {failures && run.failed > 0 && !isUnderWay(run) && (
        <p className="flex items-center gap-2 px-4 text-sm text-muted">
          The list of clips shows what went wrong with each. {failures}
        </p>
      )}
    </div>
  );
}
