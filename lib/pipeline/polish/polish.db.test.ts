import { expect, test } from "vitest";
import { db } from "@/lib/platform/database/client";
import type { Origins } from "@/lib/protocols/submitted";
import { TEACHER } from "@/testing/chains";
import { newStudy, pairsOf, SMALL_CHAIN, verifyNext } from "@/testing/study";
import { textModel, worked } from "@/testing/text-model";
import { changeProject } from "../projects";
import { decidePolish, type PolishDecision } from "./decide";
import { startPolishing } from "./polishing";
import { getPolishProgress } from "./progress";
import { getPolishSheet } from "./sheet";

type Asked = { fields: Record<string, { text: string }> };

const CHAIN = {
  ...SMALL_CHAIN,
  polarity: "Negative",
  intensity: "High",
  event: "teh list is read",
  facial_expression: "A tight smile.",
  verbal_content: "teh words",
  physical_effect: { person: TEACHER, text: "shuts teh door" },
};

function replacing(from: string, to: string) {
  return ({ fields }: Asked) => {
    const texts = Object.entries(fields).map(([key, { text }]) => [key, text.replace(from, to)]);
    return { json: { ...Object.fromEntries(texts), verbal_content: "Not asked for." } };
  };
}

async function polished() {
  const { projectId, itemIds, lead, annotator } = await newStudy({ recital: [CHAIN] });
  await verifyNext(annotator, projectId);
  const model = await textModel(replacing("teh", "the"));
  const polish = async ({ id }: { id: string }) =>
    worked(await startPolishing(lead, projectId, { modelId: id }));
  await polish(model);
  const suggestions = async () => (await getPolishSheet(lead, projectId, itemIds[0])).chains[0].suggestions;
  const decide = ({ id }: { id: string }, state: PolishDecision) => decidePolish(lead, projectId, id, state);
  async function verified() {
    const { resolution } = await db().episode.findFirstOrThrow({
      where: { projectId },
      include: { resolution: true },
    });
    return { ...resolution!, origins: resolution!.origins as Origins };
  }
  return { projectId, itemId: itemIds[0], lead, annotator, model, polish, suggestions, decide, verified };
}

test("a suggestion changes nothing until it is accepted, keeps the raw text, and can be undone", async () => {
  const { projectId, lead, annotator, model, polish, suggestions, decide, verified } = await polished();
  const [event, effect, ...others] = await suggestions();
  expect([event.after, effect.after, others]).toEqual(["the list is read", "shuts the door", []]);
  expect(model.calls[0].text).not.toContain("teh words");
  const original = await verified();
  expect(original).toMatchObject({ number: 1, values: CHAIN });

  await Promise.all([decide(effect, "accepted"), decide(effect, "accepted"), decide(event, "declined")]);
  const polishedBy = { raw: CHAIN.physical_effect, model: model.name, acceptedBy: lead.id };
  expect(await verified()).toMatchObject({
    number: 2,
    method: "polished",
    values: { ...CHAIN, physical_effect: { person: TEACHER, text: "shuts the door" } },
    origins: { physical_effect: { verdict: "accepted", userIds: [annotator.id], polish: polishedBy } },
  });
  expect((await pairsOf(projectId)).map(({ line }) => line).join()).toContain("shuts the door");
  expect((await getPolishProgress(lead, projectId)).counts).toEqual({
    pending: 0,
    accepted: 1,
    declined: 1,
    outdated: 0,
  });
  await expect(polish(model)).rejects.toThrow("nothing to polish");

  await decide(effect, "pending");
  const { values, origins } = await verified();
  expect({ values, origins }).toEqual({ values: original.values, origins: original.origins });
});

test("after a second wording the raw text is still the person's, and what it overtook is outdated", async () => {
  const { projectId, lead, polish, suggestions, decide, verified } = await polished();
  const [english, effect] = await suggestions();
  await decide(english, "accepted");
  await changeProject(lead, projectId, { answerLanguage: "de" });
  await expect(decide(effect, "accepted")).rejects.toThrow("outdated");

  const translator = await textModel(replacing("the list is read", "Die Liste wird verlesen."));
  await polish(translator);
  expect(translator.calls[0].text).toContain("German");
  const all = await suggestions();
  expect(all.map(({ state }) => state)).toEqual(["accepted", "pending", "outdated"]);
  await decide(all[1], "accepted");
  expect((await verified()).origins.event!.polish).toMatchObject({
    raw: CHAIN.event,
    model: translator.name,
  });
  await expect(decide(english, "pending")).rejects.toThrow("changed again");
});

test("a suggestion for a text that has since changed is outdated, and one on a clip in review waits", async () => {
  const { projectId, itemId, lead, polish, suggestions, decide } = await polished();
  const [first, effect] = await suggestions();
  await decide(first, "declined");
  await polish(await textModel(replacing("teh", "a")));
  await decide((await suggestions())[1], "accepted");
  await decide(first, "pending");
  expect((await suggestions()).map(({ state }) => state)).toEqual(["outdated", "accepted", "pending"]);
  await expect(decide(first, "accepted")).rejects.toThrow("outdated");

  await db().review.create({ data: { projectId, itemId, reason: "reopened" } });
  expect(await getPolishProgress(lead, projectId)).toMatchObject({ clips: [], heldBack: 1 });
  await expect(decide(effect, "accepted")).rejects.toThrow("in review");
});

test("a reply that empties a text fails its clip, and a bad key stops the run", async () => {
  const { polish, suggestions } = await polished();
  expect(await polish(await textModel(replacing("A tight smile.", " ")))).toMatchObject({
    state: "finished",
    failed: 1,
  });
  expect(await polish(await textModel(() => ({ fail: "bad_key" })))).toMatchObject({
    state: "stopped",
    waiting: 1,
  });
  expect(await suggestions()).toHaveLength(2);
});
