import { endpoint } from "@/app/api/endpoint";
import { getPolishSheet } from "@/lib/pipeline/polish/sheet";

export const GET = endpoint({ summary: "Give one clip's suggested wordings" }, ({ actor, param }) =>
  getPolishSheet(actor, param("projectId"), param("itemId")),
);
