import { endpoint } from "@/app/api/endpoint";
import { takeText } from "@/lib/pipeline/calibration/rating";

export const POST = endpoint(
  { summary: "Take your next text to rate, which shows you its reference" },
  ({ actor, param }) => takeText(actor, param("projectId")),
);
