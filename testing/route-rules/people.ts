import { OPERATOR } from "@/lib/team/access";
import { invite } from "@/lib/team/invitations";
import { createResetLink } from "@/lib/team/password-resets";
import { createToken } from "@/lib/team/tokens";
import type { Params, Rules } from "../route-rule";
import { newStudy, personIn } from "../study";

async function invitation(): Promise<Params> {
  const other = await newStudy({});
  return { token: (await invite(other.lead, other.projectId, "annotator")).path.replace("/join/", "") };
}

async function member({ projectId }: Params): Promise<Params> {
  return { userId: (await personIn(projectId, "annotator")).id };
}

async function openInvitation({ projectId }: Params): Promise<Params> {
  return { invitationId: (await invite(OPERATOR, projectId, "annotator")).id };
}

async function resetLink(fixed: Params): Promise<Params> {
  const { path } = await createResetLink(OPERATOR, (await member(fixed)).userId);
  return { token: path.replace("/reset/", "") };
}

async function ownToken(fixed: Params, callerId: string | undefined): Promise<Params> {
  const ownerId = callerId ?? (await member(fixed)).userId;
  return { tokenId: (await createToken(OPERATOR, ownerId, "script")).id };
}

const password = "a long enough password";

export const rules: Rules = {
  "GET /account": { from: "outsider" },
  "PATCH /account": { from: "outsider", body: { name: "Renamed" } },
  "PUT /account/password": { from: "outsider", body: { current: "wrong", password } },
  "GET /account/tokens": { from: "outsider" },
  "POST /account/tokens": { from: "outsider", body: { name: "script" } },
  "DELETE /account/tokens/{tokenId}": { from: "outsider", fresh: ownToken },
  "GET /users": { from: "admin" },
  "PATCH /users/{userId}": { from: "admin", body: { isActive: false }, fresh: member },
  "POST /users/{userId}/reset": { from: "admin", fresh: member },
  "POST /resets/{token}/password": { from: "signed out", body: { password }, fresh: resetLink },
  "GET /activity": { from: "admin" },
  "GET /projects/{projectId}/activity": { from: "lead" },
  "GET /projects/{projectId}/invitations": { from: "lead" },
  "DELETE /projects/{projectId}/invitations/{invitationId}": { from: "lead", fresh: openInvitation },
  "POST /invitations/{token}/account": { from: "signed out", fresh: invitation },
  "POST /invitations/{token}/membership": { from: "outsider", fresh: invitation },
  "GET /projects/{projectId}/members": { from: "lead" },
  "PATCH /projects/{projectId}/members/{userId}": { from: "lead", body: { role: "lead" }, fresh: member },
  "DELETE /projects/{projectId}/members/{userId}": { from: "lead", fresh: member },
  "POST /projects/{projectId}/invitations": { from: "lead", body: { role: "lead" } },
};
