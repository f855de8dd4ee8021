import type { Rules } from "../route-rule";
import { model } from "./models";

export const rules: Rules = {
  "POST /projects/{projectId}/drafting/estimate": {
    from: "lead",
    body: { which: "all", modelId: "{modelId}" },
    fresh: model,
  },
  "GET /projects/{projectId}/drafting/comparisons": { from: "lead" },
  "GET /projects/{projectId}/prompts": { from: "lead" },
  "PUT /projects/{projectId}/prompts/{promptKey}": {
    from: "lead",
    body: { text: null, basedOn: 0 },
    fresh: () => Promise.resolve({ promptKey: "observe" }),
  },
};
