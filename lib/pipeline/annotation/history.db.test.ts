import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import type { Change } from "@/lib/protocols/edit";
import type { Actor } from "@/lib/team/access";
import { FULL_CHAIN } from "@/testing/chains";
import { claim, newStudy, send, verdictOn, verifyNext } from "@/testing/study";
import { changeProject } from "../projects";
import { type AssignmentView, getAssignment } from "./assignment";
import { fieldHistory } from "./history";
import { startRevision } from "./revise";
import { submit } from "./submit";

const corrected = (value: string) => ({ kind: "corrected" as const, value });

function historyOf(actor: Actor, { id, answers }: AssignmentView, field = "event") {
  return fieldHistory(actor, id, { episodeId: answers.annotations[0].id, field });
}

test("a field's history runs from its draft through each edit, and marks those that lost or came together", async () => {
  const { projectId, annotator, lead } = await newStudy({ a: [FULL_CHAIN, FULL_CHAIN] });
  await changeProject(lead, projectId, { acceptTogether: true });
  const first = await claim(annotator, projectId);
  await send(
    annotator,
    first,
    { ...verdictOn(first, "event", { kind: "accepted" }), together: true } as Change,
    verdictOn(first, "event", corrected("From another tab")),
    verdictOn(first, "goal", corrected("Another field")),
    verdictOn(first, "event", corrected("Another chain"), 1),
  );
  for (const verdict of [corrected(" "), { kind: "added" as const, value: " Mine " }, null]) {
    await send(annotator, first, verdictOn(await getAssignment(annotator, first.id), "event", verdict));
  }

  const mine = { type: "verdict", who: "annotator", lostConflict: false, together: false };
  expect(await historyOf(annotator, first)).toMatchObject([
    { type: "draft", who: "test", value: FULL_CHAIN.event },
    { ...mine, from: null, to: { kind: "accepted" }, together: true },
    { ...mine, from: { kind: "accepted" }, to: corrected("From another tab"), lostConflict: true },
    { ...mine, from: { kind: "accepted" }, to: corrected("Mine") },
    { ...mine, from: corrected("Mine"), to: null },
  ]);
});

test("a revision's history goes on from those that it revises, and leaves out one that was never submitted", async () => {
  const { projectId, annotator, lead, itemIds } = await newStudy();
  await verifyNext(annotator, projectId, { event: corrected("First") });
  const second = await startRevision(annotator, itemIds[0]);
  const abandoned = await startRevision(lead, itemIds[0]);
  await send(lead, abandoned, verdictOn(abandoned, "event", corrected("Abandoned")));
  await send(annotator, second, verdictOn(second, "event", corrected("Second")));
  await submit(annotator, second.id);
  const third = await startRevision(lead, itemIds[0]);
  await send(lead, third, verdictOn(third, "event", { kind: "rejected" }));

  expect(await historyOf(lead, third)).toMatchObject([
    { type: "draft" },
    { who: "annotator", from: null, to: corrected("First") },
    { who: "annotator", from: corrected("First"), to: corrected("Second") },
    { who: "lead", from: corrected("Second"), to: { kind: "rejected" } },
  ]);
});

test("an added chain has no draft to start from", async () => {
  const { projectId, annotator } = await newStudy();
  const assignment = await claim(annotator, projectId);
  const at = { episodeId: randomUUID(), field: "event" };
  const verdict = { kind: "added" as const, value: "New" };
  await send(
    annotator,
    assignment,
    { type: "addEpisode", episodeId: at.episodeId },
    { type: "verdict", ...at, verdict, basedOn: null },
  );
  expect(await fieldHistory(annotator, assignment.id, at)).toMatchObject([{ from: null, to: verdict }]);
});

test("another clip's chain and an unknown field are refused", async () => {
  const { projectId, annotator, lead } = await newStudy({ a: [FULL_CHAIN], b: [FULL_CHAIN] });
  const mine = await claim(annotator, projectId);
  const theirs = await claim(lead, projectId);
  await expect(historyOf(annotator, { ...theirs, id: mine.id })).rejects.toThrow(
    "This clip has no such chain.",
  );
  await expect(historyOf(annotator, mine, "constructor")).rejects.toThrow('no field "constructor"');
});
