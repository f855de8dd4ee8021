import { endpoint } from "@/app/api/endpoint";
import { getStatistics } from "@/lib/pipeline/statistics/statistics";

export const GET = endpoint({ summary: "Count what is verified, label by label" }, ({ actor, param }) =>
  getStatistics(actor, param("projectId")),
);
