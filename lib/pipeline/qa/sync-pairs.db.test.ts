import { expect, test } from "vitest";
import type { Change } from "@/lib/protocols/edit";
import type { Verdict } from "@/lib/protocols/verdict";
import { FULL_CHAIN } from "@/testing/chains";
import { approveAll, exported, newStudy, pairsOf, send, verdictOn, verifyNext } from "@/testing/study";
import { startRevision } from "../annotation/revise";
import { submit } from "../annotation/submit";
import { decidePair } from "./decide";
import { getValidationSheet } from "./validation";

const EFFECTS = ["T4:mental_effect", "T4:affective_effect", "T4:physical_effect"];

async function verified() {
  const { projectId, lead } = await newStudy();
  const { clip, answers } = await verifyNext(lead, projectId);
  async function revise(verdicts: Record<string, Verdict>, ...more: Change[]) {
    const revision = await startRevision(lead, clip.id);
    await send(
      lead,
      revision,
      ...Object.entries(verdicts).map(([field, verdict]) => verdictOn(revision, field, verdict)),
      ...more,
    );
    await submit(lead, revision.id);
  }
  const keysIn = async (state: string) =>
    (await pairsOf(projectId)).filter((pair) => pair.state === state).map(({ key }) => key);
  return { projectId, lead, revise, keysIn, episodeId: answers.annotations[0].id };
}

test.each([
  ["event", ["T1"]],
  ["environment", ["T1", "T5"]],
  ["internal_driver", ["T3", "T5"]],
  ["fine_description", ["T1", ...EFFECTS, "T5"]],
  ["evidence", ["T2", "T3", ...EFFECTS]],
])("a change to %s reopens exactly %j", async (field, reopened) => {
  const { projectId, lead, revise, keysIn } = await verified();
  await approveAll(lead, projectId);
  await revise({ [field]: { kind: "corrected", value: "Something else." } });
  expect(await keysIn("pending")).toEqual(reopened);
  expect((await exported(projectId)).lines).toHaveLength(7 - reopened.length);
});

test("a change that no question shows reopens nothing, and the export has the new times", async () => {
  const { projectId, lead, revise, keysIn } = await verified();
  await approveAll(lead, projectId);
  await revise({
    anchor: { kind: "corrected", value: { ...(FULL_CHAIN.anchor as object), start: 61.2, end: 65.2 } },
  });
  expect(await keysIn("pending")).toEqual([]);
  expect((await exported(projectId)).lines.map((line) => line.start)).toEqual(Array(7).fill(61.2));
});

test("a pair that the chain no longer yields leaves the export, and comes back pending", async () => {
  const { projectId, lead, revise, keysIn } = await verified();
  await approveAll(lead, projectId);
  await revise({ physical_effect: { kind: "rejected" } });
  expect(await keysIn("outdated")).toEqual(["T4:physical_effect"]);
  expect((await exported(projectId)).text).not.toContain("piano lid");
  await revise({ physical_effect: { kind: "accepted" } });
  expect(await keysIn("pending")).toEqual(["T4:physical_effect", "T5"]);
});

test("rejecting a verified chain takes all its pairs away", async () => {
  const { projectId, lead, revise, episodeId } = await verified();
  await approveAll(lead, projectId);
  await revise({}, { type: "rejectEpisode", episodeId, reason: "Not there after all" });
  expect((await exported(projectId)).text).toBe("");
});

test("a rewording is exported, outlives an unrelated change, and is shown again after a related one", async () => {
  const { projectId, lead, revise } = await verified();
  const [{ id, hash }] = await pairsOf(projectId);
  await decidePair(lead, id, { hash, state: "approved", wording: "What does she feel?" });
  await revise({ internal_driver: { kind: "rejected" } });
  expect((await exported(projectId)).lines[0].question).toMatch(/^What does she feel\?\n\nAllowed labels:/);

  await revise({ intensity: { kind: "corrected", value: "Low" } });
  await revise({ intensity: { kind: "corrected", value: "Medium" } });
  const { sheet } = await getValidationSheet(lead, projectId, { state: "pending" });
  expect(sheet?.pairs[0]).toMatchObject({
    id,
    state: "pending",
    rewording: null,
    earlierRewording: "What does she feel?",
  });
});

test("nobody can approve a pair as it was before its chain changed", async () => {
  const { projectId, lead, revise } = await verified();
  const [{ id, hash }] = await pairsOf(projectId);
  await revise({ intensity: { kind: "corrected", value: "Low" } });
  await expect(decidePair(lead, id, { hash, state: "approved" })).rejects.toMatchObject({ code: "conflict" });
});

test("validation steps from clip to clip in both directions, and wraps round", async () => {
  const { projectId, lead, itemIds } = await newStudy({
    a: [FULL_CHAIN],
    "a-1": [FULL_CHAIN],
    b: [FULL_CHAIN],
  });
  for (let done = 0; done < 3; done++) await verifyNext(lead, projectId);
  const stepFromEach = (step: "next" | "previous") =>
    Promise.all(
      itemIds.map(
        async (item) =>
          (await getValidationSheet(lead, projectId, { state: "pending", item, step })).sheet?.clip.key,
      ),
    );
  expect(await stepFromEach("next")).toEqual(["a-1", "b", "a"]);
  expect(await stepFromEach("previous")).toEqual(["b", "a", "a-1"]);
});
