import { expect, test } from "vitest";
import { db } from "@/lib/platform/database/client";
import { chainWith, FULL_CHAIN } from "@/testing/chains";
import { approveAll, exported, newStudy, pairsOf, verifyNext } from "@/testing/study";
import { decidePair } from "../qa/decide";

test("only approved pairs are exported, and an empty export says why", async () => {
  const { projectId, lead } = await newStudy();
  expect(await exported(projectId)).toMatchObject({
    text: "",
    note: expect.stringContaining("no QA pairs yet"),
  });
  await verifyNext(lead, projectId);
  expect(await exported(projectId)).toMatchObject({
    text: "",
    note: expect.stringContaining("7 pairs to validate"),
  });

  const [first, second] = await pairsOf(projectId);
  await decidePair(lead, first.id, { hash: first.hash, state: "approved" });
  await decidePair(lead, second.id, { hash: second.hash, state: "rejected", reason: "Unclear" });
  const { lines, note } = await exported(projectId);
  expect(note).toBe("Left out: 5 pairs still to be validated.");
  expect(lines).toMatchObject([
    {
      id: "recital-c1:T1",
      task: "T1",
      clip: "recital",
      chain_id: "recital-c1",
      start: 61.7,
      end: 65.2,
      video: "videos/recital.mp4",
      subtitles: null,
    },
  ]);

  await decidePair(lead, first.id, { hash: first.hash, state: "pending" });
  expect((await exported(projectId)).text).toBe("");
});

test("the order is by clip, time and task, whatever the order of the work", async () => {
  const early = chainWith({ anchor: { start: 9, end: 10 } });
  const { projectId, lead } = await newStudy({
    b: [FULL_CHAIN],
    "a-1": [FULL_CHAIN],
    a: [FULL_CHAIN, early],
  });
  for (let done = 0; done < 3; done++) await verifyNext(lead, projectId);
  await approveAll(lead, projectId);
  const { lines } = await exported(projectId);
  expect([...new Set(lines.map((line) => line.chain_id))]).toEqual(["a-c2", "a-c1", "a-1-c1", "b-c1"]);
  expect(lines.slice(0, 7).map((line) => line.task)).toEqual(["T1", "T2", "T3", "T4", "T4", "T4", "T5"]);
});

test("an export of several pages has every pair once", async () => {
  const { projectId, lead } = await newStudy();
  await verifyNext(lead, projectId);
  const [{ id, ...pair }] = await pairsOf(projectId);
  const keys = Array.from({ length: 1100 }, (_, n) => String(n).padStart(4, "0"));
  await db().qaPair.createMany({
    data: keys
      .toReversed()
      .map((key) => ({ ...pair, key, sortKey: key, line: `"${key}"`, state: "approved" })),
  });
  expect((await exported(projectId)).lines).toEqual(keys);
});
