import type { Rules } from "../route-rule";

export const rules: Rules = {
  "GET /projects/{projectId}/items": { from: "lead" },
  "POST /projects/{projectId}/videos": { from: "lead", query: "name=a.mp4" },
  "POST /projects/{projectId}/subtitles": { from: "lead", query: "name=a.srt&clip=a" },
  "POST /projects/{projectId}/chains": { from: "lead", query: "name=a.jsonl" },
};
