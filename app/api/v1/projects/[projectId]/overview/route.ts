import { endpoint } from "@/app/api/endpoint";
import { getOverview } from "@/lib/pipeline/overview/overview";

export const GET = endpoint({ summary: "Count what is at each stage" }, ({ actor, param }) =>
  getOverview(actor, param("projectId")),
);
