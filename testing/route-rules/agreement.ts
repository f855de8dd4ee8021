import type { Rules } from "../route-rule";
import { model } from "./models";

export const rules: Rules = {
  "GET /projects/{projectId}/agreement": { from: "lead" },
  "GET /projects/{projectId}/judging": { from: "lead" },
  "POST /projects/{projectId}/judging": { from: "lead", body: { modelId: "{modelId}" }, fresh: model },
};
