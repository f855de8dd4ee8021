import { expect, test } from "vitest";
import { db } from "@/lib/platform/database/client";
import { newStudy, personIn } from "@/testing/study";
import { getGuidelines, saveGuidelines } from "./guidelines";

test("each changed text is the next version, and the earlier ones stay", async () => {
  const { projectId, lead, annotator } = await newStudy({});
  expect(await getGuidelines(annotator, projectId)).toEqual({ version: 0, text: "" });
  await saveGuidelines(lead, projectId, { text: "One", basedOn: 0 });
  await saveGuidelines(lead, projectId, { text: "    Two\0", basedOn: 1 });
  expect(await getGuidelines(annotator, projectId)).toEqual({ version: 2, text: "    Two" });
  expect(await saveGuidelines(lead, projectId, { text: "", basedOn: 2 })).toEqual({ version: 3, text: "" });
  const stored = await db().guidelines.findMany({ where: { projectId }, orderBy: { version: "asc" } });
  expect(stored.map(({ text }) => text)).toEqual(["One", "    Two", ""]);
});

test("the same text makes no version, whatever its line ends, and even when sent twice", async () => {
  const { projectId, lead } = await newStudy({});
  expect((await saveGuidelines(lead, projectId, { text: " \n", basedOn: 0 })).version).toBe(0);
  await saveGuidelines(lead, projectId, { text: "a\nb", basedOn: 0 });
  await saveGuidelines(lead, projectId, { text: "a\nb", basedOn: 0 });
  await saveGuidelines(lead, projectId, { text: "\uFEFFa\r\nb\r\n", basedOn: 1 });
  expect(await db().guidelines.count({ where: { projectId } })).toBe(1);
});

test("of two leads who save at once, one is told, and overwrites nothing", async () => {
  const { projectId, lead } = await newStudy({});
  const leads = [lead, await personIn(projectId, "lead")];
  const results = await Promise.allSettled(
    leads.map((each) => saveGuidelines(each, projectId, { text: each.id, basedOn: 0 })),
  );
  const winner = leads[results.findIndex(({ status }) => status === "fulfilled")];
  expect(results.filter(({ status }) => status === "rejected")).toMatchObject([
    { reason: { code: "conflict" } },
  ]);
  await expect(saveGuidelines(lead, projectId, { text: "Late", basedOn: 0 })).rejects.toThrow("at version 1");
  expect(await getGuidelines(lead, projectId)).toEqual({ version: 1, text: winner.id });
});
