import { endpoint } from "@/app/api/endpoint";
import { modelInputSchema } from "@/lib/pipeline/models/model-input";
import { createModel, listModelChoices, listModels } from "@/lib/pipeline/models/models";

export const GET = endpoint(
  { summary: "List the models. A lead sees names and frame counts alone" },
  ({ actor }) => (actor.isAdmin ? listModels(actor) : listModelChoices(actor)),
);

export const POST = endpoint({ summary: "Set up a model", body: modelInputSchema }, ({ actor, body }) =>
  createModel(actor, body),
);
