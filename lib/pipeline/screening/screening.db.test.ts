import { expect, test } from "vitest";
import { db } from "@/lib/platform/database/client";
import { OPERATOR } from "@/lib/team/access";
import { clipOf, draftingLab, gate, until } from "@/testing/drafting-lab";
import { claim, newStudy, SMALL_CHAIN } from "@/testing/study";
import { worked } from "@/testing/text-model";
import { claimNext, reserveNext, startAssignment } from "../annotation/claim";
import { openWithoutDrafts } from "../annotation/open-items";
import { listItems } from "../overview/item-list";
import { pauseRun, resumeRun, retryRun } from "../runs/controls";
import { getScreening, listCards } from "./grid";
import { chooseClips, overrule } from "./overrule";
import { estimateScreening, startScreening } from "./start-screening";

const USABLE = { summary: "Two talk.", scene: "home", relationship: "Family", reason: "", verdict: "usable" };
const MONOLOGUE = { ...USABLE, relationship: "Unclear", reason: "Nobody answers.", verdict: "monologue" };

test("a rerun replaces what the model said, and nothing that a lead or a manifest said", async () => {
  let reply = (clip?: string) => (clip === "clip-1" ? USABLE : MONOLOGUE);
  const { project, model } = await draftingLab({
    clips: 3,
    reply: (call) => ({ json: reply(clipOf(call)) }),
  });
  const items = () => db().item.findMany({ where: { projectId: project.id }, orderBy: { key: "asc" } });
  const [first, second] = await items();
  await db().item.update({
    where: { id: first.id },
    data: { metadata: { scene: "Kitchen", split: "test" } },
  });

  await worked(await startScreening(OPERATOR, project.id, { modelId: model.id }));
  expect((await listItems(OPERATOR, project.id, {})).items).toMatchObject([
    { stage: "undrafted", note: null },
    { stage: "screened_out", note: "Monologue: Nobody answers." },
    { stage: "screened_out" },
  ]);
  await overrule(OPERATOR, second.id, { keep: true, facets: { scene: "School" } });
  await expect(overrule(OPERATOR, first.id, { facets: { scene: "Home" } })).rejects.toThrow("came with it");
  await expect(overrule(OPERATOR, second.id, { facets: { scene: "Mars" } })).rejects.toThrow(
    "not one of Home",
  );
  expect((await getScreening(OPERATOR, project.id)).counts).toEqual({
    all: 3,
    to_check: 1,
    out: 1,
    kept: 2,
    unscreened: 0,
  });

  reply = () => ({ ...MONOLOGUE, scene: "Office" });
  await db().model.update({ where: { id: model.id }, data: { modelId: "another" } });
  await worked(await startScreening(OPERATOR, project.id, { modelId: model.id, again: true }));
  expect((await items()).map(({ metadata }) => metadata)).toEqual([
    { scene: "Kitchen", split: "test" },
    { scene: "School" },
    { scene: "Office" },
  ]);
  expect((await listCards(OPERATOR, project.id, { view: "kept" })).cards).toMatchObject([
    { key: "clip-2", keep: true },
  ]);
  expect(await overrule(OPERATOR, second.id, { keep: null, facets: { scene: null } })).toMatchObject({
    isOut: true,
    facets: { scene: { value: "Office", from: "model" } },
  });
});

test("a job is estimated, tried, paused and retried, and counts each call once", async () => {
  const held = gate();
  let isBroken = true;
  const { project, model, server } = await draftingLab({
    clips: 4,
    async reply(call) {
      await held.opened;
      const isBad = isBroken && clipOf(call) === "clip-2";
      return { json: isBad ? { ...USABLE, verdict: "perhaps" } : USABLE, inputTokens: 1000 };
    },
  });
  const order = { modelId: model.id, limit: 3 };
  const estimate = await estimateScreening(OPERATOR, project.id, order);
  const run = await startScreening(OPERATOR, project.id, order);
  expect(run).toMatchObject({ total: 3, untried: 1, estimate: { ...estimate, calls: 3 } });

  const working = worked(run);
  await until(() => server.calls.length === 1);
  expect(await pauseRun(OPERATOR, run.id)).toMatchObject({ state: "paused", isBusy: true });
  held.open();
  expect(await working).toMatchObject({ state: "paused", isBusy: false, done: 1, waiting: 2 });
  await expect(startScreening(OPERATOR, project.id, order)).rejects.toThrow("paused");

  expect(await worked(await resumeRun(OPERATOR, run.id))).toMatchObject({
    state: "finished",
    done: 2,
    failed: 1,
  });
  expect((await listItems(OPERATOR, project.id, { only: "failures" })).items).toMatchObject([
    { key: "clip-2", failures: { screen: expect.stringContaining("verdict") } },
  ]);
  isBroken = false;
  const usage = [{ calls: 6, inputTokens: 6000, reused: 0 }];
  expect(await worked(await retryRun(OPERATOR, run.id))).toMatchObject({ done: 3, failed: 0, usage });

  const again = await startScreening(OPERATOR, project.id, { modelId: model.id, again: true });
  expect(await worked(again)).toMatchObject({ done: 4, usage: [{ calls: 1, inputTokens: 1000, reused: 3 }] });
  expect(server.calls).toHaveLength(7);
});

test("a clip that is screened out leaves the queue unless it is begun, and can be brought back", async () => {
  const { projectId, itemIds, lead, annotator } = await newStudy({
    a: [SMALL_CHAIN],
    b: [SMALL_CHAIN],
    c: null,
  });
  await claim(annotator, projectId);
  const ahead = (await reserveNext(annotator, projectId)).assignment!;
  await chooseClips(lead, projectId, { itemIds, keep: false });

  expect((await claim(annotator, projectId)).clip.key).toBe("a");
  await expect(startAssignment(annotator, ahead.id)).rejects.toThrow("no longer open");
  expect(await claimNext(lead, projectId)).toEqual({ assignment: null, why: "with_others" });
  expect(await openWithoutDrafts(lead, projectId)).toEqual({ opened: 0 });

  const { before } = await chooseClips(lead, projectId, { itemIds: [itemIds[1]], keep: true });
  expect(before).toEqual([{ itemId: itemIds[1], keep: false }]);
  expect((await claim(lead, projectId)).clip.key).toBe("b");
  const foreign = (await newStudy({ z: null })).itemIds;
  await expect(chooseClips(lead, projectId, { itemIds: foreign, keep: false })).rejects.toThrow(
    "not clips of",
  );
});
