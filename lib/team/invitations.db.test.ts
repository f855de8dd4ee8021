import { expect, test } from "vitest";
import { db } from "@/lib/platform/database/client";
import { newStudy } from "@/testing/study";
import { authorize } from "./access";
import { checkPassword } from "./accounts";
import { createSetupPath, invite, joinAs, joinWithNewAccount } from "./invitations";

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

  expect(await checkPassword(` ${admins[0].email.toUpperCase()} `, PASSWORD)).toBe(admins[0].id);
  expect(await checkPassword(admins[0].email, "another password")).toBeUndefined();
  expect(await checkPassword("nobody@example.org", PASSWORD)).toBeUndefined();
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
