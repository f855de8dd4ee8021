import type { Rules } from "../route-rule";

export const rules: Rules = {
  "GET /api/health": { from: "signed out" },
  "GET /openapi.json": { from: "signed out" },
  "GET /projects": { from: "outsider" },
  "POST /projects": { from: "admin", body: { name: "New" } },
  "POST /sample": { from: "admin" },
  "GET /projects/{projectId}": { from: "annotator" },
  "PATCH /projects/{projectId}": { from: "lead" },
  "GET /projects/{projectId}/overview": { from: "annotator" },
  "GET /projects/{projectId}/variant": { from: "lead" },
  "GET /projects/{projectId}/variant/file": { from: "lead" },
  "PUT /projects/{projectId}/variant": { from: "lead", body: { variant: {}, basedOn: 0 } },
  "POST /projects/{projectId}/variant/preview": { from: "lead", body: { variant: {}, basedOn: 0 } },
  "GET /projects/{projectId}/guidelines": { from: "annotator" },
  "PUT /projects/{projectId}/guidelines": { from: "lead", body: { text: "Look twice.", basedOn: 0 } },
};
