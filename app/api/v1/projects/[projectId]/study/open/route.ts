import { z } from "zod";
import { endpoint } from "@/app/api/endpoint";
import { openStudyItems } from "@/lib/pipeline/study/open";

export const POST = endpoint(
  {
    summary: "Offer a study's items to raters",
    body: z.object({ count: z.int().min(1).optional().describe("This many, drawn at random. Else all.") }),
  },
  ({ actor, param, body }) => openStudyItems(actor, param("projectId"), body.count),
);
