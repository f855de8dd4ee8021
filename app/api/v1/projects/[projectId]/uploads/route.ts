import { endpoint } from "@/app/api/endpoint";
import { answerTus } from "@/lib/pipeline/intake/uploads/tus";

export const POST = endpoint(
  { summary: "Start a resumable upload of a video (tus 1.0)" },
  ({ actor, param, request }) => answerTus(actor, param("projectId"), request),
);
