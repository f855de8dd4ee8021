import { endpoint } from "@/app/api/endpoint";
import { answerTus, describeUpload } from "@/lib/pipeline/intake/uploads/tus";

// Next sends HEAD here too.
export const GET = endpoint(
  { summary: "How much of an upload has arrived; HEAD answers as tus does" },
  ({ actor, param, request }) =>
    request.method === "HEAD"
      ? answerTus(actor, param("projectId"), request, param("uploadId"))
      : describeUpload(actor, param("projectId"), param("uploadId")),
);

export const PATCH = endpoint(
  { summary: "Send more of an upload (tus 1.0)", accepts: "application/offset+octet-stream" },
  ({ actor, param, request }) => answerTus(actor, param("projectId"), request, param("uploadId")),
);

export const DELETE = endpoint({ summary: "Give up an upload (tus 1.0)" }, ({ actor, param, request }) =>
  answerTus(actor, param("projectId"), request, param("uploadId")),
);
