import { endpoint } from "@/app/api/endpoint";
import { pauseRun } from "@/lib/pipeline/runs/controls";

export const POST = endpoint(
  { summary: "Pause a run, once its calls in flight have ended" },
  ({ actor, param }) => pauseRun(actor, param("runId")),
);
