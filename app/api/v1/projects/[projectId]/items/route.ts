import { endpoint } from "@/app/api/endpoint";
import { itemQuerySchema, listItems } from "@/lib/pipeline/overview/item-list";

export const GET = endpoint(
  { summary: "List clips, a page at a time", query: itemQuerySchema },
  ({ actor, param, query }) => listItems(actor, param("projectId"), query),
);
