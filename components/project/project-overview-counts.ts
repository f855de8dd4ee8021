import type { Overview } from "@/lib/pipeline/overview/overview";
import type { StepName } from "./next-step";

export interface StageCount {
  step: StepName;
  name: string;
  count: number;
  /** What is counted, in the singular, and what has become of it. */
  noun: string;
  state: string;
  done: number;
  total: number;
  /** Shown where they are not zero. */
  others: [number, string][];
}

export function stageCounts({ items, stages, drafts, verified, qa }: Overview): StageCount[] {
  const ready = items - stages.converting - stages.failed;
  const kept = ready - stages.screened_out;
  const opened = kept - stages.undrafted;
  const decided = qa.approved + qa.rejected;
  return [
    {
      step: "import",
      name: "Import",
      count: ready,
      noun: "clip",
      state: "ready",
      done: ready,
      total: items,
      others: [
        [stages.converting, "converting"],
        [stages.failed, "failed"],
        [stages.screened_out, "screened out"],
      ],
    },
    {
      step: "draft",
      name: "Draft",
      count: drafts,
      noun: "chain",
      state: "drafted",
      done: opened,
      total: kept,
      others: [[stages.undrafted, "to draft"]],
    },
    {
      step: "annotate",
      name: "Annotate",
      count: verified,
      noun: "chain",
      state: "verified",
      done: stages.verified + stages.unsuitable,
      total: opened,
      others: [
        [stages.queued, "in the queue"],
        [stages.in_progress, "in progress"],
        [stages.in_review, "in review"],
        [stages.verified, "done"],
        [stages.unsuitable, "unsuitable"],
      ],
    },
    {
      step: "validate",
      name: "Validate",
      count: qa.pending,
      noun: "pair",
      state: "pending",
      done: decided,
      total: decided + qa.pending,
      others: [
        [qa.approved, "approved"],
        [qa.rejected, "rejected"],
      ],
    },
    {
      step: "export",
      name: "Export",
      count: qa.approved,
      noun: "pair",
      state: "approved",
      done: qa.approved,
      total: qa.approved + qa.pending,
      others: [],
    },
  ];
}
