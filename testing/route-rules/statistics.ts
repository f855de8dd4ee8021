import type { Rules } from "../route-rule";

export const rules: Rules = {
  "GET /projects/{projectId}/statistics": { from: "lead" },
};
