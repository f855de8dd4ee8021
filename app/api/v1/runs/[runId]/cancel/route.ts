import { endpoint } from "@/app/api/endpoint";
import { cancelRun } from "@/lib/pipeline/runs/controls";

export const POST = endpoint({ summary: "Cancel a run. What is done stays" }, ({ actor, param }) =>
  cancelRun(actor, param("runId")),
);
