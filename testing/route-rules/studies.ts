import type { Rules } from "../route-rule";

export const rules: Rules = {
  "GET /projects/{projectId}/reports/{report}": { from: "lead", fresh: async () => ({ report: "any" }) },
};
