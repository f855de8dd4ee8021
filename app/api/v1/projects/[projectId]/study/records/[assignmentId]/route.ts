import { z } from "zod";
import { endpoint } from "@/app/api/endpoint";
import { setRecordAside } from "@/lib/pipeline/study/set-aside";

export const PATCH = endpoint(
  {
    summary: "Set a study's record aside, or bring it back",
    body: z.strictObject({ isSetAside: z.boolean().describe("True leaves it out of reports and exports.") }),
  },
  ({ actor, param, body }) =>
    setRecordAside(actor, param("projectId"), param("assignmentId"), body.isSetAside),
);
