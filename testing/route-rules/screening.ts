import type { Rules } from "../route-rule";
import { model } from "./models";

const order = { from: "lead", body: { modelId: "{modelId}" }, fresh: model } as const;

export const rules: Rules = {
  "GET /projects/{projectId}/screening": { from: "lead" },
  "POST /projects/{projectId}/screening": order,
  "POST /projects/{projectId}/screening/estimate": order,
  "GET /projects/{projectId}/screening/items": { from: "lead" },
  "PATCH /projects/{projectId}/screening/items": {
    from: "lead",
    body: { itemIds: ["{itemId}"], keep: true },
  },
  "PATCH /items/{itemId}/screening": { from: "lead", body: { keep: true } },
  "GET /items/{itemId}": { from: "lead" },
  "GET /projects/{projectId}/items/ids": { from: "lead" },
  "POST /projects/{projectId}/items/retry": { from: "lead", body: { itemIds: ["{itemId}"] } },
};
