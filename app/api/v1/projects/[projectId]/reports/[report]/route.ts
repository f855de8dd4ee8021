import { z } from "zod";
import { endpoint } from "@/app/api/endpoint";
import { askReporter } from "@/lib/pipeline/reporter/ask-reporter";
import { textSchema } from "@/lib/protocols/text-schema";

export const GET = endpoint(
  {
    summary: "Read one of a study's reports. Its protocol names them, and their further parameters",
    query: z.object({ itemId: z.uuid().optional().describe("Only this item.") }).catchall(textSchema(500)),
  },
  ({ actor, param, query }) =>
    askReporter("getStudyReport", actor, param("projectId"), param("report"), query),
);
