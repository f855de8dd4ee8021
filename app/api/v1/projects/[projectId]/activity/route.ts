import { endpoint } from "@/app/api/endpoint";
import { activityQuerySchema, listActivity } from "@/lib/team/activity";

export const GET = endpoint(
  { summary: "List what was done in a project, a page at a time", query: activityQuerySchema },
  ({ actor, param, query }) => listActivity(actor, param("projectId"), query),
);
