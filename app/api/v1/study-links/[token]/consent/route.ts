import { z } from "zod";
import { openEndpoint } from "@/app/api/endpoint";
import { admissionResponse, visitorOf } from "@/app/api/passes";
import { join } from "@/lib/pipeline/participants/arrival";
import { prolificParametersSchema } from "@/lib/pipeline/participants/prolific";

export const POST = openEndpoint(
  {
    summary: "Agree to a study link's consent text, and get a participant's pass",
    body: prolificParametersSchema.extend({
      version: z.int().describe("Of the consent text that was shown."),
    }),
  },
  async ({ request, param, body }) =>
    admissionResponse(request, await join(param("token"), await visitorOf(request, body), body.version)),
);
