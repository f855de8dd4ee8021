import { z } from "zod";
import { endpoint } from "@/app/api/endpoint";
import { askReporter } from "@/lib/pipeline/reporter/ask-reporter";
import { textSchema } from "@/lib/protocols/text-schema";

export const GET = endpoint(
  {
    summary: "List what was added, removed and changed since another release",
    query: z.object({ from: textSchema(100).describe("The other release's id.") }),
  },
  ({ actor, param, query }) =>
    askReporter("compareReleases", actor, param("projectId"), query.from, param("releaseId")),
);
