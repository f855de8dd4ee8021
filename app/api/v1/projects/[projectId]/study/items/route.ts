import { endpoint } from "@/app/api/endpoint";
import { listStudyItems, studyItemQuerySchema } from "@/lib/pipeline/study/item-list";

export const GET = endpoint(
  { summary: "List a study's items, a page at a time", query: studyItemQuerySchema },
  ({ actor, param, query }) => listStudyItems(actor, param("projectId"), query),
);
