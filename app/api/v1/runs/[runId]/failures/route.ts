import { endpoint } from "@/app/api/endpoint";
import { listFailures } from "@/lib/pipeline/runs/runs";

export const GET = endpoint(
  { summary: "List the clips that a run failed on, with the causes" },
  ({ actor, param }) => listFailures(actor, param("runId")),
);
