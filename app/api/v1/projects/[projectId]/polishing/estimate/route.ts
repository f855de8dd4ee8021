import { endpoint } from "@/app/api/endpoint";
import { estimatePolishing } from "@/lib/pipeline/polish/polishing";
import { modelOrderSchema } from "@/lib/pipeline/runs/model-run";

export const POST = endpoint(
  { summary: "Estimate the calls and tokens of polishing, and start nothing", body: modelOrderSchema },
  ({ actor, param, body }) => estimatePolishing(actor, param("projectId"), body),
);
