import { openEndpoint } from "@/app/api/endpoint";
import { admissionResponse, visitorOf } from "@/app/api/passes";
import { arrive } from "@/lib/pipeline/participants/arrival";
import { prolificParametersSchema } from "@/lib/pipeline/participants/prolific";

export const POST = openEndpoint(
  {
    summary: "Read a study link's consent text, or come back to your place in it",
    body: prolificParametersSchema,
  },
  async ({ request, param, body }) =>
    admissionResponse(request, await arrive(param("token"), await visitorOf(request, body))),
);
