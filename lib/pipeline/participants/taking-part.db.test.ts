import { randomUUID } from "node:crypto";
import { expect, onTestFinished, test } from "vitest";
import { db } from "@/lib/platform/database/client";
import { NO_CONDUCT } from "@/lib/protocols/care/conduct";
import { fromProlific, joined, newLink, newTextStudy } from "@/testing/participants";
import { type Play, startProviderServer } from "@/testing/provider-server";
import { send } from "@/testing/study";
import { openWithoutDrafts } from "../annotation/open-items";
import { endTrial } from "../erasure/erase";
import { gatherExport } from "../study/export";
import { storeTexts } from "../study/store-texts";
import { arrive } from "./arrival";
import { askFollowUp } from "./follow-up";
import { listLinks } from "./links";
import { skipTurn } from "./observing";
import { holderAmong } from "./passes";
import { RATE_LIMITS } from "./rate-limits";
import { listParticipants, paymentCsv } from "./roll";
import { finishEarly, giveProfile } from "./steps";
import { draftSchema, MAX_TIMES_ASKED, saveDraft } from "./writing";

async function exportedText(projectId: string, profiles = false): Promise<string> {
  const { texts } = await gatherExport(await db().project.findUniqueOrThrow({ where: { id: projectId } }), {
    profiles,
  });
  return texts.map(({ path, content }) => `${path}\n${content}`).join("\n");
}

async function studyOfTexts(count: number) {
  const study = await newTextStudy(1);
  const texts = Array.from({ length: count }, (_, n) => ({
    key: `secret-${n}`,
    text: `Text ${n}`,
    file: "t.csv",
  }));
  await storeTexts(study.projectId, texts);
  await openWithoutDrafts(study.lead, study.projectId);
  return study;
}

test("an author writes, answers and gets the code; then others observe the text, and the author does not", async () => {
  const { projectId, lead } = await newTextStudy();
  const terms = {
    name: "=HYPERLINK(1)",
    completionCode: "C1DONE",
    returnUrl: "https://example.org/back",
    asksDemographics: true,
  };
  const author = await joined(await newLink(projectId, terms));
  const observers = await newLink(projectId, { role: "observer", itemsEach: 2 });
  const draft = draftSchema.parse({ text: "My\0 train", conduct: { ...NO_CONDUCT, pasted: 60 } });
  await saveDraft(await author.now(), draft);
  expect(await author.step()).toMatchObject({ name: "write", draft: "My train" });
  await expect(author.write("My train")).rejects.toThrow("has 2 words, and needs 3");
  await expect(giveProfile(await author.now(), {})).rejects.toThrow("come after the task");
  await Promise.all([author.write("My train was late."), author.write("My train was late.")]);
  await expect(author.write("My bus was late.")).rejects.toThrow("approved your text already");

  expect(await openWithoutDrafts(lead, projectId)).toEqual({ opened: 0 });
  expect(await exportedText(projectId)).not.toContain("My train");
  const { assignment } = await author.task();
  expect(await author.rate()).toEqual({ name: "profile", parts: ["demographics"] });
  const { step } = await giveProfile(await author.now(), { country: "Ruritania" });
  expect(step).toEqual({ name: "finished", completionCode: "C1DONE", returnUrl: "https://example.org/back" });
  expect(await holderAmong(author.passes, assignment.id)).toBeUndefined();

  const { PROLIFIC_PID, SESSION_ID } = author.visitor.parameters;
  await expect(joined(observers, fromProlific(PROLIFIC_PID))).rejects.toThrow("nothing_to_rate");
  const observer = await joined(observers);
  expect((await observer.task()).assignment.clip).toMatchObject({ text: "My train was late." });
  expect(await observer.rate()).toEqual({ name: "nothing_left", done: 1, total: 2 });
  expect((await finishEarly(await observer.now())).step).toMatchObject({
    completionCode: expect.stringMatching(/^\w{4}-\w{4}-\w{4}$/),
  });

  const [plain, withProfiles] = [await exportedText(projectId), await exportedText(projectId, true)];
  expect([
    plain.includes("My train was late."),
    plain.includes("Ruritania"),
    withProfiles.includes("Ruritania"),
  ]).toEqual([true, false, true]);
  for (const id of [PROLIFIC_PID!, SESSION_ID!, (await author.now()).reference])
    expect(withProfiles).not.toContain(id);

  const roll = await listParticipants(lead, projectId);
  const [, ofAuthor, ofObserver] = paymentCsv(roll).split("\r\n");
  expect(ofAuthor).toMatch(
    new RegExp(`^${PROLIFIC_PID},.*,'=HYPERLINK\\(1\\),author,finished,1,1,C1DONE,1,.*pasted_text`),
  );
  expect(ofAuthor).not.toContain(roll[1].rater);
  expect(ofObserver).toContain(",observer,finished,1,2,");
});

test("a held text waits for the lead", async () => {
  const { projectId, lead } = await newTextStudy();
  const author = await joined(await newLink(projectId, { holdsTexts: true }));
  const observers = await newLink(projectId, { role: "observer" });
  await author.write();
  await author.rate();
  expect(await arrive(observers.token, fromProlific())).toEqual({
    status: "refused",
    refusal: "nothing_to_rate",
  });
  const [{ item }] = await listParticipants(lead, projectId);
  expect(item!.heldText).toBe("My train was late.");
  await openWithoutDrafts(lead, projectId, [item!.id]);
  expect((await arrive(observers.token, fromProlific())).status).toBe("consent");
});

test("an observer has one item at a time, skips three at most, and gets no code for nothing", async () => {
  const { projectId } = await studyOfTexts(4);
  const link = await newLink(projectId, { role: "observer" });
  const observer = await joined(link);
  const [one, other] = await Promise.all([observer.step(), observer.step()]);
  expect(one).toEqual(other);
  const { actor, assignment } = await observer.task();
  expect(JSON.stringify(assignment)).not.toContain("secret-");
  const outcomes = await send(
    actor,
    assignment,
    { type: "unsuitable", reason: "No" },
    { type: "skip", reason: "No" },
  );
  expect(outcomes.map(({ status }) => status)).toEqual(["refused", "refused"]);

  const skip = async () => skipTurn(await observer.now(), (await observer.task()).assignment.id);
  for (let n = 0; n < 3; n++) await skip();
  await expect(skip()).rejects.toThrow("skipped 3");

  const late = await Promise.all([1, 2, 3, 4].map(() => joined(link)));
  const steps = await Promise.all(late.map(({ step }) => step()));
  expect(steps.map(({ name }) => name).sort()).toEqual(["nothing_left", "rate", "rate", "rate"]);
  const unlucky = late[steps.findIndex(({ name }) => name === "nothing_left")];
  await expect(finishEarly(await unlucky.now())).rejects.toThrow("before anything is rated");
  await expect(endTrial(await unlucky.now())).rejects.toThrow("Ask the researchers");
});

test("a lead's trials take no place and reach no observer, export or payment", async () => {
  const { projectId, lead } = await studyOfTexts(1);
  const visitor = { ...fromProlific(), account: lead };
  const before = await exportedText(projectId);
  const author = await joined(await newLink(projectId), visitor);
  const observer = await joined(await newLink(projectId, { role: "observer" }), visitor);
  await author.write();
  for (const trial of [author, observer]) expect((await trial.rate()).name).toBe("finished");
  await openWithoutDrafts(lead, projectId);
  expect(await db().slot.findMany({ where: { projectId } })).toMatchObject([{ assignmentId: null }]);
  expect(await exportedText(projectId)).toBe(before);
  expect(paymentCsv(await listParticipants(lead, projectId)).trim()).not.toContain("\n");

  for (const trial of [author, observer]) await endTrial(await trial.now());
  expect([
    await db().item.count({ where: { projectId } }),
    await db().rater.count({ where: { projectId } }),
  ]).toEqual([1, 0]);
});

test("a model's questions reach the author, its failure reaches the lead, and its calls are limited", async () => {
  const plays: Play[] = [
    { text: JSON.stringify({ questions: ["Why?", " Why? ", "x".repeat(301), "Who?"] }) },
    { text: "My train" },
  ];
  const server = await startProviderServer({ reply: () => plays.shift() ?? { text: '{"questions":[]}' } });
  onTestFinished(() => server.close());
  const settings = {
    modelId: "m",
    baseUrl: server.compatibleUrl,
    frameCount: 1,
    frameSize: 64,
    concurrency: 1,
  };
  const model = await db().model.create({
    data: { name: randomUUID(), provider: "compatible", ...settings },
  });
  const { projectId, lead } = await newTextStudy();
  const link = await newLink(projectId, { modelId: model.id });
  const [author, next] = [await joined(link), await joined(link)];
  for (const { now } of [author, next]) await saveDraft(await now(), { text: "My train was late." });

  expect(await askFollowUp(await author.now())).toEqual({ questions: ["Why?", "Who?"] });
  expect(server.calls[0].text).toContain("My train was late.");
  expect(await askFollowUp(await author.now())).toEqual({ questions: null });
  expect((await listLinks(lead, projectId)).links[0].modelFailure).toBe(
    "The model's reply was not a list of questions.",
  );
  expect(await author.step()).toMatchObject({ name: "write", questions: ["Why?", "Who?"] });

  const participant = await author.now();
  await Promise.all([1, 2, 3].map(() => askFollowUp(participant)));
  await db().guessCount.update({
    where: { key: `asking:${link.id}` },
    data: { points: RATE_LIMITS.asking.points },
  });
  expect(await askFollowUp(await next.now())).toEqual({ questions: null });
  expect([server.calls.length, await db().modelCall.count()]).toEqual([MAX_TIMES_ASKED, 0]);
});
