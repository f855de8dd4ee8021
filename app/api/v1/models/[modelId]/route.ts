import { endpoint } from "@/app/api/endpoint";
import { modelChangeSchema } from "@/lib/pipeline/models/model-input";
import { archiveModel, changeModel } from "@/lib/pipeline/models/models";

export const PATCH = endpoint(
  { summary: "Change a model", body: modelChangeSchema },
  ({ actor, param, body }) => changeModel(actor, param("modelId"), body),
);

export const DELETE = endpoint({ summary: "Remove a model and erase its key" }, ({ actor, param }) =>
  archiveModel(actor, param("modelId")),
);
