import { endpoint } from "@/app/api/endpoint";
import { getStudyItem } from "@/lib/pipeline/study/item-detail";

export const GET = endpoint(
  { summary: "Read one of a study's items with its records. You are then never asked to rate it" },
  ({ actor, param }) => getStudyItem(actor, param("projectId"), param("itemId")),
);
