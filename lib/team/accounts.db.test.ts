import { expect, test } from "vitest";
import { db } from "@/lib/platform/database/client";
import { newStudy } from "@/testing/study";
import { OPERATOR } from "./access";
import { findAccount } from "./accounts";
import { listActivity } from "./activity";
import { guessFrom, MAX_GUESSES, MAX_GUESSES_AN_ADDRESS } from "./guess-limit";
import { describeInvitation, invite, listInvitations } from "./invitations";
import { createSetupPath } from "./setup-link";
import { changePassword } from "./own-account";
import { createResetLink, describeReset, resetPassword } from "./password-resets";
import { signIn } from "./sign-in";
import { actorOfToken, createToken, listTokens, revokeToken } from "./tokens";
import { addUser, changeUser, listUsers } from "./users";

const PASSWORD = "a long enough password";
const tokenOf = ({ path }: { path: string }) => path.split("/")[2];
const sessionsOf = async (userId: string) =>
  (await db().session.findMany({ where: { userId } })).map(({ id }) => id);

async function person(name: string, isAdmin = false) {
  const email = `${name}@example.org`;
  await resetPassword(tokenOf(await addUser(OPERATOR, { name, email, isAdmin })), PASSWORD);
  return (await findAccount(email))!;
}

test("there is always an admin, even when two step down at once, and the setup link makes no other", async () => {
  const setup = tokenOf({ path: (await createSetupPath())! });
  const admins = [await person("first", true), await person("second", true)];
  expect(await describeInvitation(setup)).toBeUndefined();

  const outcomes = await Promise.allSettled([
    changeUser(admins[0], admins[0].id, { isAdmin: false }),
    changeUser(admins[1], admins[1].id, { isActive: false }),
  ]);
  expect(outcomes.filter(({ status }) => status === "rejected")).toMatchObject([
    { reason: { message: expect.stringContaining("is the only admin") } },
  ]);
});

test.each([{ isAdmin: false }, { isActive: false }])("an admin's open links end with %j", async (change) => {
  const { projectId, annotator } = await newStudy({});
  const admin = await person(`admin-${projectId}`, true);
  const reset = await createResetLink(admin, annotator.id);
  await invite(admin, projectId, "lead");
  await changeUser(OPERATOR, admin.id, change);
  expect(await describeReset(tokenOf(reset))).toBeNull();
  expect(await listInvitations(OPERATOR, projectId)).toEqual([]);
});

test("guesses sent at once are limited, and lock out neither the owner's browser nor anyone else", async () => {
  const { id, email } = await person("target");
  const { browserMark } = (await signIn(` ${email.toUpperCase()} `, PASSWORD))!;
  const othersMark = (await signIn((await person("other")).email, PASSWORD))!.browserMark;

  for (const address of [email, "nobody@example.org"]) {
    const guesses = await Promise.allSettled(
      Array.from({ length: MAX_GUESSES + 5 }, () => signIn(address, "wrong")),
    );
    expect(guesses.filter(({ status }) => status === "fulfilled")).toHaveLength(MAX_GUESSES);
    await expect(signIn(address.toUpperCase(), PASSWORD, othersMark)).rejects.toThrow(
      "Try again in 15 minutes",
    );
  }
  expect(await signIn(email, PASSWORD, browserMark)).toBeDefined();
  expect(await signIn("other@example.org", PASSWORD)).toBeDefined();

  await resetPassword(tokenOf(await createResetLink(OPERATOR, id)), PASSWORD);
  expect((await signIn(email, PASSWORD))!.browserMark).not.toBe(browserMark);
  await db().guessCount.updateMany({ data: { expire: new Date(Date.now() - 1) } });
  expect(await signIn("nobody@example.org", "wrong")).toBeUndefined();
});

test("an address's wrong guesses are limited over all accounts, and right ones do not count", async () => {
  const { email } = await person("sprayed");
  const from = (address: string, mark?: string) => signIn(email, PASSWORD, mark, address);
  for (let n = 1; n < MAX_GUESSES_AN_ADDRESS; n++) await guessFrom("192.0.2.1", async () => false);
  const { browserMark } = (await from("192.0.2.1"))!;
  expect(await signIn("someone@example.org", PASSWORD, "", "192.0.2.1")).toBeUndefined();
  await expect(from("192.0.2.1")).rejects.toMatchObject({
    status: 429,
    message: expect.stringContaining("network"),
  });
  expect(await from("192.0.2.1", browserMark)).toBeDefined();
  expect(await from("192.0.2.2")).toBeDefined();
});

test("only the newest reset link works, once and in time, and it ends every sign-in and token", async () => {
  const { id, email } = await person("forgetful");
  const script = await createToken(OPERATOR, id, "script");
  const older = tokenOf(await createResetLink(OPERATOR, id));
  const token = tokenOf(await createResetLink(OPERATOR, id));
  expect(await signIn(email, PASSWORD)).toBeDefined();
  await expect(resetPassword(older, "the wrong link")).rejects.toThrow("used or replaced");

  const uses = await Promise.allSettled([1, 2].map(() => resetPassword(token, "another password")));
  expect(uses.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
  expect(await sessionsOf(id)).toEqual([]);
  expect(await actorOfToken(script.token)).toBeUndefined();
  expect(await signIn(email, PASSWORD)).toBeUndefined();
  expect(await signIn(email, "another password")).toBeDefined();

  const late = tokenOf(await createResetLink(OPERATOR, id));
  await db().passwordReset.update({ where: { userId: id }, data: { expiresAt: new Date(Date.now() - 1) } });
  await expect(resetPassword(late, PASSWORD)).rejects.toThrow("run out");
});

test("changing a password needs the current one, and keeps only the sign-in that asked", async () => {
  const user = await person("careful");
  const { sessionId } = (await signIn(user.email, PASSWORD))!;
  await signIn(user.email, PASSWORD);
  const change = (current: string) =>
    changePassword(user, { current, password: "another password" }, sessionId);
  await expect(change("wrong")).rejects.toThrow("not your current password");
  expect(await sessionsOf(user.id)).toHaveLength(2);
  await change(PASSWORD);
  expect(await sessionsOf(user.id)).toEqual([sessionId]);
  expect(await signIn(user.email, "another password")).toBeDefined();
});

test("nobody signs in without a password, as a model or while deactivated", async () => {
  await addUser(OPERATOR, { name: "new", email: "new@example.org", isAdmin: false });
  expect(await signIn("new@example.org", "")).toBeUndefined();

  const model = await db().user.update({
    where: { id: (await person("model")).id },
    data: { isModel: true },
  });
  expect(await signIn(model.email, PASSWORD)).toBeUndefined();
  expect((await listUsers(OPERATOR)).map(({ id }) => id)).not.toContain(model.id);
  await expect(createResetLink(OPERATOR, model.id)).rejects.toThrow("no such account");
  await expect(createToken(OPERATOR, model.id, "script")).rejects.toThrow("no such account");

  const { id, email } = await person("leaver");
  await changeUser(OPERATOR, id, { isActive: false });
  expect(await signIn(email, "wrong")).toBeUndefined();
  await expect(signIn(email, PASSWORD)).rejects.toThrow("deactivated");
  await changeUser(OPERATOR, id, { isActive: true });
  expect(await signIn(email, PASSWORD)).toBeDefined();
});

test("a token is stored as a hash, notes its use, and is its owner's alone", async () => {
  const { lead, annotator } = await newStudy({});
  const { id, token, lastUsedAt } = await createToken(annotator, annotator.id, "script");
  expect(lastUsedAt).toBeNull();
  expect(JSON.stringify(await db().apiToken.findMany())).not.toContain(token.slice(-12));
  await expect(revokeToken(lead, lead.id, id)).rejects.toMatchObject({ code: "not_found" });
  await expect(listTokens(lead, annotator.id)).rejects.toMatchObject({ code: "forbidden" });
  expect(await actorOfToken(token)).toEqual({ id: annotator.id, name: "annotator", isAdmin: false });
  expect(await listTokens(annotator, annotator.id)).toMatchObject([{ id, lastUsedAt: expect.any(String) }]);
});

test("a project's activity comes a page at a time, newest first, with nothing from elsewhere", async () => {
  const { projectId, lead } = await newStudy({});
  await db().activity.deleteMany({ where: { projectId } });
  const texts = Array.from({ length: 30 }, (_, n) => `did ${n}`);
  await db().activity.createMany({ data: texts.map((text) => ({ projectId, text })) });
  const first = await listActivity(lead, projectId, {});
  const second = await listActivity(lead, projectId, { after: first.next });
  expect([...first.rows, ...second.rows].map(({ text }) => text)).toEqual(texts.toReversed());
  expect(second.next).toBeUndefined();
});
