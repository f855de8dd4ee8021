import { endpoint } from "@/app/api/endpoint";
import { listMyWork, workQuerySchema } from "@/lib/pipeline/annotation/my-work";

export const GET = endpoint(
  { summary: "List the clips that you have worked on, a page at a time", query: workQuerySchema },
  ({ actor, param, query }) => listMyWork(actor, param("projectId"), query),
);
