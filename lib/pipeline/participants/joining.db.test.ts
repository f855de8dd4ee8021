import { expect, test } from "vitest";
import { db } from "@/lib/platform/database/client";
import { fromProlific, joined, newLink, newTextStudy, prolificId } from "@/testing/participants";
import { arrive, join } from "./arrival";
import { changeLink } from "./links";
import { RATE_LIMITS } from "./rate-limits";
import { listParticipants } from "./roll";

const ANONYMOUS = { passes: [], parameters: {} };

test("reading the consent text stores nothing, and agreeing stores which version it was", async () => {
  const { projectId, lead } = await newTextStudy();
  const link = await newLink(projectId);
  const rows = async () => [
    await db().user.count(),
    await db().participation.count(),
    await db().guessCount.count(),
  ];
  const before = await rows();
  expect(await arrive(link.token, fromProlific())).toMatchObject({
    consent: { version: 1, text: "I agree." },
  });
  expect(await rows()).toEqual(before);

  await joined(link);
  await changeLink(lead, projectId, link.id, { consent: "I agree." });
  const { consents } = await changeLink(lead, projectId, link.id, { consent: "I agree to more." });
  expect(consents.map(({ text }) => text)).toEqual(["I agree to more.", "I agree."]);
  await expect(join(link.token, fromProlific(), 1)).rejects.toThrow("has just been changed");
  await joined(link, fromProlific(), 2);
  expect((await listParticipants(lead, projectId)).map(({ consentVersion }) => consentVersion)).toEqual([
    2, 1,
  ]);
});

test("a Prolific id alone resumes nothing; with its session id, or in the same browser, it does", async () => {
  const link = await newLink((await newTextStudy()).projectId, { needsProlificId: true });
  const { id, passes, visitor } = await joined(link);
  const { PROLIFIC_PID } = visitor.parameters;
  const back = { status: "joined", participationId: id };
  expect(await arrive(link.token, visitor)).toMatchObject(back);
  expect(await arrive(link.token, { passes, parameters: {} })).toMatchObject(back);

  for (const stranger of [fromProlific(PROLIFIC_PID), { passes: [], parameters: { PROLIFIC_PID } }]) {
    expect((await arrive(link.token, stranger)).status).toBe("consent");
    expect(await join(link.token, stranger, 1)).toEqual({ status: "refused", refusal: "taken_part" });
  }
  // The next person at a shared computer.
  expect((await arrive(link.token, { ...fromProlific(), passes })).status).toBe("consent");
  await expect(join(link.token, ANONYMOUS, 1)).rejects.toThrow("24 letters and digits");

  for (let tries = 0; tries < RATE_LIMITS.resuming.points; tries++)
    await arrive(link.token, fromProlific(PROLIFIC_PID));
  expect((await arrive(link.token, visitor)).status).toBe("consent");
  expect(await arrive(link.token, { ...visitor, passes })).toMatchObject(back);
});

test("nobody writes twice through two links, whether known by Prolific id or by browser", async () => {
  const { projectId } = await newTextStudy();
  const [first, second] = [await newLink(projectId), await newLink(projectId)];
  const id = prolificId();
  const atOnce = await Promise.all(
    [first, second, first].map(({ token }) => join(token, fromProlific(id), 1)),
  );
  expect(atOnce.map(({ status }) => status).sort()).toEqual(["joined", "refused", "refused"]);
  const { passes } = await joined(first, ANONYMOUS);
  expect(await arrive(second.token, { passes, parameters: {} })).toEqual({
    status: "refused",
    refusal: "taken_part",
  });
});

test("a cap holds against a crowd, and someone who has walked away gives up their place", async () => {
  const link = await newLink((await newTextStudy()).projectId, { cap: 2 });
  const crowd = await Promise.all([1, 2, 3, 4].map(() => join(link.token, fromProlific(), 1)));
  expect(crowd.filter(({ status }) => status === "joined")).toHaveLength(2);
  expect(await arrive(link.token, ANONYMOUS)).toEqual({ status: "refused", refusal: "full" });
  await db().participation.updateMany({ where: { linkId: link.id }, data: { seenAt: new Date(0) } });
  expect((await arrive(link.token, ANONYMOUS)).status).toBe("consent");
});

test("pausing stops newcomers, and closing stops those at work, but not those whose work is in", async () => {
  const { projectId, lead } = await newTextStudy();
  const link = await newLink(projectId);
  const [author, done] = [await joined(link), await joined(link)];
  await done.write();
  await done.submit();
  await changeLink(lead, projectId, link.id, { state: "paused" });
  expect(await join(link.token, ANONYMOUS, 1)).toEqual({ status: "refused", refusal: "paused" });
  expect((await author.step()).name).toBe("write");
  await changeLink(lead, projectId, link.id, { state: "closed" });
  expect((await author.step()).name).toBe("closed");
  await expect(author.write()).rejects.toThrow("no longer open");
  expect((await done.step()).name).toBe("finished");
});

test("joining is limited by the minute, for each link apart", async () => {
  const { projectId } = await newTextStudy();
  const [busy, quiet] = [await newLink(projectId), await newLink(projectId)];
  await joined(busy);
  await db().guessCount.update({
    where: { key: `joining:${busy.id}` },
    data: { points: RATE_LIMITS.joining.points },
  });
  await expect(joined(busy)).rejects.toMatchObject({ status: 429 });
  await joined(quiet);
});
