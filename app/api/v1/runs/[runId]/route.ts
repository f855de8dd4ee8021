import { endpoint } from "@/app/api/endpoint";
import { getRun } from "@/lib/pipeline/runs/runs";

export const GET = endpoint({ summary: "A run's progress" }, ({ actor, param }) =>
  getRun(actor, param("runId")),
);
