import { endpoint } from "@/app/api/endpoint";
import { startPolishing } from "@/lib/pipeline/polish/polishing";
import { getPolishProgress } from "@/lib/pipeline/polish/progress";
import { modelOrderSchema } from "@/lib/pipeline/runs/model-run";

export const GET = endpoint(
  { summary: "Count the suggested wordings, and list their clips" },
  ({ actor, param }) => getPolishProgress(actor, param("projectId")),
);

export const POST = endpoint(
  { summary: "Have a model polish or translate the verified texts", body: modelOrderSchema },
  ({ actor, param, body }) => startPolishing(actor, param("projectId"), body),
);
