import type { Rules } from "../route-rule";

export const rules: Rules = {
  "GET /projects/{projectId}/study": { from: "annotator" },
  "GET /projects/{projectId}/study/gaps": { from: "lead" },
  "GET /projects/{projectId}/study/items": { from: "lead" },
  "GET /projects/{projectId}/study/items/{itemId}": { from: "lead" },
  "GET /projects/{projectId}/study/export": { from: "lead" },
  "POST /projects/{projectId}/study/import": { from: "lead" },
  "POST /projects/{projectId}/study/open": { from: "lead" },
  "GET /projects/{projectId}/reports/{report}": { from: "lead", fresh: async () => ({ report: "any" }) },
};
