import type { Rules } from "../route-rule";

export const rules: Rules = {
  "GET /projects/{projectId}/study/flags": { from: "lead" },
  "PATCH /projects/{projectId}/study/records/{assignmentId}": { from: "lead", body: { isSetAside: true } },
};
