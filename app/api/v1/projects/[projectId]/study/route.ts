import { endpoint } from "@/app/api/endpoint";
import { getStudyOverview } from "@/lib/pipeline/study/overview";

export const GET = endpoint({ summary: "Count a study's items and records" }, ({ actor, param }) =>
  getStudyOverview(actor, param("projectId")),
);
