import { endpoint } from "@/app/api/endpoint";
import { overrule, overrulingSchema } from "@/lib/pipeline/screening/overrule";

export const PATCH = endpoint(
  { summary: "Overrule a clip's screening", body: overrulingSchema },
  ({ actor, param, body }) => overrule(actor, param("itemId"), body),
);
