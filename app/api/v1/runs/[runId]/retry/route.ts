import { endpoint } from "@/app/api/endpoint";
import { retryRun } from "@/lib/pipeline/runs/controls";

export const POST = endpoint(
  { summary: "Try the failures of a run that has ended again" },
  ({ actor, param }) => retryRun(actor, param("runId")),
);
