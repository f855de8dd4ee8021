import { endpoint } from "@/app/api/endpoint";
import { activityQuerySchema, listActivity } from "@/lib/team/activity";

export const GET = endpoint(
  { summary: "List what was done on the whole site, a page at a time", query: activityQuerySchema },
  ({ actor, query }) => listActivity(actor, undefined, query),
);
