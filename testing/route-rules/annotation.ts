import { randomUUID } from "node:crypto";
import type { Rules } from "../route-rule";

const EDITS = { edits: [{ id: randomUUID(), change: { type: "addPerson", label: "[Usher]" } }] };

export const rules: Rules = {
  "POST /projects/{projectId}/claim": { from: "annotator" },
  "POST /projects/{projectId}/reservation": { from: "annotator" },
  "GET /projects/{projectId}/my-work": { from: "annotator" },
  "GET /projects/{projectId}/validation": { from: "annotator" },
  "POST /projects/{projectId}/open": { from: "lead" },
  "GET /items/{itemId}/video": { from: "holder" },
  "GET /items/{itemId}/outline": { from: "holder" },
  "POST /items/{itemId}/revision": { from: "holder" },
  "GET /assignments/{assignmentId}": { from: "holder", only: true },
  "POST /assignments/{assignmentId}/start": { from: "holder", only: true },
  "GET /assignments/{assignmentId}/history": {
    from: "holder",
    only: true,
    query: "field=event&episodeId={episodeId}",
  },
  "POST /assignments/{assignmentId}/edits": { from: "holder", only: true, body: EDITS },
  "POST /assignments/{assignmentId}/submission": { from: "holder", only: true },
  "PUT /pairs/{pairId}/decision": { from: "annotator", body: { hash: "", state: "approved" } },
};
