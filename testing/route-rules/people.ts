import { invite } from "@/lib/team/invitations";
import type { Params, Rules } from "../route-rule";
import { newStudy, personIn } from "../study";

async function invitation(): Promise<Params> {
  const other = await newStudy({});
  return { token: (await invite(other.lead, other.projectId, "annotator")).path.replace("/join/", "") };
}

async function member({ projectId }: Params): Promise<Params> {
  return { userId: (await personIn(projectId, "annotator")).id };
}

export const rules: Rules = {
  "POST /invitations/{token}/account": { from: "signed out", fresh: invitation },
  "POST /invitations/{token}/membership": { from: "outsider", fresh: invitation },
  "GET /projects/{projectId}/members": { from: "lead" },
  "PATCH /projects/{projectId}/members/{userId}": { from: "lead", body: { role: "lead" }, fresh: member },
  "DELETE /projects/{projectId}/members/{userId}": { from: "lead", fresh: member },
  "POST /projects/{projectId}/invitations": { from: "lead", body: { role: "lead" } },
};
