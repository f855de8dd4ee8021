import { endpoint } from "@/app/api/endpoint";
import { countTextsFor } from "@/lib/pipeline/calibration/rating";

export const GET = endpoint({ summary: "Count the texts that you may rate" }, async ({ actor, param }) => ({
  left: await countTextsFor(actor, param("projectId")),
}));
