import { endpoint } from "@/app/api/endpoint";
import { itemFilterSchema } from "@/lib/pipeline/overview/item-filter";
import { listItemRefs } from "@/lib/pipeline/overview/item-list";

export const GET = endpoint(
  { summary: "Give the id and stage of every clip that matches", query: itemFilterSchema },
  ({ actor, param, query }) => listItemRefs(actor, param("projectId"), query),
);
