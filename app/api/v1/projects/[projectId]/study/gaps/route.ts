import { endpoint } from "@/app/api/endpoint";
import { listGaps } from "@/lib/pipeline/study/overview";

export const GET = endpoint({ summary: "List what a study's items lack" }, ({ actor, param }) =>
  listGaps(actor, param("projectId")),
);
