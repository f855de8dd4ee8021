import { endpoint } from "@/app/api/endpoint";
import { resumeRun } from "@/lib/pipeline/runs/controls";

export const POST = endpoint(
  { summary: "Go on with a run that was paused, or that stopped" },
  ({ actor, param }) => resumeRun(actor, param("runId")),
);
