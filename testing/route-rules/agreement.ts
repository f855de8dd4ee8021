import type { Rules } from "../route-rule";
import { model } from "./models";

const field = async () => ({ field: "chain-kept" });

export const rules: Rules = {
  "GET /projects/{projectId}/agreement": { from: "lead" },
  "GET /projects/{projectId}/agreement/{field}": { from: "lead", fresh: field },
  "GET /projects/{projectId}/agreement/{field}/cases": { from: "lead", fresh: field },
  "GET /projects/{projectId}/judging": { from: "lead" },
  "POST /projects/{projectId}/judging": { from: "lead", body: { modelId: "{modelId}" }, fresh: model },
};
