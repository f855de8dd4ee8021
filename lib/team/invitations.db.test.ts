import { expect, test } from "vitest";
import { db } from "@/lib/platform/database/client";
import { newStudy } from "@/testing/study";
import { authorize, OPERATOR } from "./access";
import { listActivity } from "./activity";
import { invite, joinAs, joinWithNewAccount, listInvitations, revokeInvitation } from "./invitations";
import { createSetupPath } from "./setup-link";
import { setRole } from "./members";

const PASSWORD = "a long enough password";
const account = (name: string) => ({ name, email: `${name}@example.org`, password: PASSWORD });
const tokenOf = (path: string | undefined) => path!.replace("/join/", "");

test("only the newest setup link creates the admin, and only once", async () => {
  const older = tokenOf(await createSetupPath());
  const token = tokenOf(await createSetupPath());
  await expect(joinWithNewAccount(older, account("old"))).rejects.toMatchObject({ code: "not_found" });
  await Promise.allSettled(["one", "two"].map((name) => joinWithNewAccount(token, account(name))));
  const admins = await db().user.findMany({ where: { isAdmin: true } });
  expect(admins).toHaveLength(1);
  expect(await createSetupPath()).toBeUndefined();
  expect(JSON.stringify(await db().invitation.findMany())).not.toContain(token);
});

test("a project's link gives its role and no more, and is not spent by a failed attempt", async () => {
  const { projectId, lead } = await newStudy({});
  await joinWithNewAccount(tokenOf((await invite(lead, projectId, "annotator")).path), account("first"));
  const token = tokenOf((await invite(lead, projectId, "lead")).path);
  await expect(joinWithNewAccount(token, account("first"))).rejects.toMatchObject({ code: "conflict" });

  const user = await db().user.findUniqueOrThrow({ where: { email: "first@example.org" } });
  expect((await authorize(user, projectId, "view")).role).toBe("annotator");
  await joinAs(user, token);
  await joinAs(user, tokenOf((await invite(lead, projectId, "annotator")).path));
  expect((await authorize(user, projectId, "view")).role).toBe("lead");
});

test("a link that has run out lets nobody in", async () => {
  const { projectId, lead } = await newStudy({});
  const token = tokenOf((await invite(lead, projectId, "lead")).path);
  await db().invitation.updateMany({ where: { projectId }, data: { expiresAt: new Date(Date.now() - 1) } });
  await expect(joinWithNewAccount(token, account("late"))).rejects.toMatchObject({ code: "not_found" });
});

test("a link is listed until it is used or revoked, or its maker stops leading, and all of it is logged", async () => {
  const { projectId, lead } = await newStudy({});
  const other = await newStudy({});
  const open = async () => (await listInvitations(OPERATOR, projectId)).map(({ note }) => note);
  const used = await invite(lead, projectId, "annotator", "used");
  const revoked = await invite(lead, projectId, "annotator", "revoked");
  const wayBack = await invite(lead, projectId, "lead", "way back");
  expect(await open()).toEqual(["way back", "revoked", "used"]);

  await joinWithNewAccount(tokenOf(used.path), account("joiner"));
  await expect(revokeInvitation(other.lead, other.projectId, revoked.id)).rejects.toThrow("used or revoked");
  await revokeInvitation(lead, projectId, revoked.id);
  await expect(joinAs(other.lead, tokenOf(revoked.path))).rejects.toThrow("used or revoked");
  expect(await open()).toEqual(["way back"]);

  await setRole(OPERATOR, projectId, lead.id, "annotator");
  await expect(joinAs(lead, tokenOf(wayBack.path))).rejects.toThrow("used or revoked");

  const { rows } = await listActivity(OPERATOR, projectId, {});
  expect(rows.slice(0, 4).map(({ who, text }) => `${who} ${text}`)).toEqual([
    "Command line made lead an annotator",
    "lead revoked the invitation of an annotator (revoked)",
    "joiner joined as an annotator",
    "lead invited a lead (way back)",
  ]);
});
