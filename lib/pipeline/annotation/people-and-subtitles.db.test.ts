import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { config } from "@/lib/platform/config";
import { db } from "@/lib/platform/database/client";
import { mediaPath } from "@/lib/platform/media/storage";
import type { Change } from "@/lib/protocols/edit";
import { FULL_CHAIN, NOOR, TEACHER } from "@/testing/chains";
import {
  acceptances,
  approveAll,
  claim,
  handIn,
  newStudy,
  pairsOf,
  send,
  SMALL_CHAIN,
  verdictOn,
  verifyNext,
} from "@/testing/study";
import { loadClip } from "../clip";
import { exportMedia } from "../release/export-media";
import { getAssignment } from "./assignment";
import { startRevision } from "./revise";

function verifiedIn(projectId: string) {
  return db().resolution.findFirstOrThrow({
    where: { standsFor: { projectId, position: 0 } },
    include: { roster: true },
  });
}

test("evidence is verified with its field, unless it was taken away or the field ended up empty", async () => {
  const { projectId, annotator } = await newStudy({ a: [{ ...SMALL_CHAIN, event: "A list is read." }] });
  const assignment = await claim(annotator, projectId);
  const episodeId = assignment.answers.annotations[0].id;
  const cite = (field: string, start: number, cited = true): Change => ({
    type: "evidence",
    episodeId,
    field,
    evidence: { start, end: 9, text: "Fine." },
    cited,
  });
  await handIn(
    annotator,
    assignment,
    ...[5, 1, 3, 1].map((start) => cite("subject", start)),
    cite("subject", 3, false),
    cite("event", 2),
    ...acceptances(assignment, { event: { kind: "rejected" } }),
  );
  expect((await verifiedIn(projectId)).evidence).toEqual({
    subject: [1, 5].map((start) => ({ start, end: 9, text: "Fine." })),
  });
});

const ALONE = {
  ...SMALL_CHAIN,
  polarity: "Negative",
  intensity: "Low",
  fine_description: "Irked.",
  facial_expression: "A frown.",
};

test.each<[string, Change, string]>([
  ["rename", { type: "renamePerson", id: TEACHER, label: "[Usher]" }, TEACHER],
  ["merge", { type: "mergePerson", id: TEACHER, into: "usher" }, "usher"],
])(
  "a %s reaches the verified chain, and reopens exactly the pairs that name the person",
  async (...given) => {
    const [, change, id] = given;
    const { projectId, annotator, itemIds } = await newStudy({ a: [FULL_CHAIN, ALONE] });
    await verifyNext(annotator, projectId);
    await approveAll(annotator, projectId);
    const before = await pairsOf(projectId);
    const usher: Change[] = id === "usher" ? [{ type: "addPerson", id, label: "[Usher]" }] : [];
    await handIn(annotator, await startRevision(annotator, itemIds[0]), ...usher, change);

    const { values, roster } = await verifiedIn(projectId);
    expect(values).toMatchObject({ object: id, characters: [NOOR, id], mental_effect: { person: id } });
    expect(roster.people).toEqual([
      { id: NOOR, label: NOOR },
      { id, label: "[Usher]" },
    ]);
    const after = await pairsOf(projectId);
    const states = before.map(({ line }) => (line.includes(TEACHER) ? "pending" : "approved"));
    expect(new Set(states).size).toBe(2);
    expect(after.map(({ state }) => state)).toEqual(states);
    expect(after.map(({ line }) => line)).toEqual(
      before.map(({ line }) => line.replaceAll(TEACHER, "[Usher]")),
    );
  },
);

test("neither a merge nor a rename passes a draft as checked", async () => {
  const { projectId, annotator } = await newStudy({ a: [SMALL_CHAIN] });
  const assignment = await claim(annotator, projectId);
  const outcome = await handIn(
    annotator,
    assignment,
    ...acceptances(assignment, { subject: null }),
    { type: "renamePerson", id: NOOR, label: "[Usher]" },
    { type: "mergePerson", id: NOOR, into: TEACHER },
  );
  expect(outcome).toEqual({ status: "refused", message: "Chain 1: 1 drafted field with no verdict." });
  const { answers } = await getAssignment(annotator, assignment.id);
  await handIn(annotator, assignment, verdictOn({ ...assignment, answers }, "subject", { kind: "accepted" }));
  expect((await verifiedIn(projectId)).values).toMatchObject({ subject: TEACHER });
});

test("subtitle fixes are the annotator's own until verified, and then the next version, which is exported", async () => {
  const { projectId, lead, annotator, itemIds } = await newStudy({ a: [ALONE] });
  const where = { id: itemIds[0] };
  const cues = [
    { start: 1, end: 2, text: "Of coarse." },
    { start: 3, end: 4, text: "Good." },
  ];
  const { id: trackId } = await db().track.create({
    data: {
      itemId: where.id,
      language: "en",
      version: 1,
      fileName: "a.vtt",
      cues,
      mainFor: { connect: where },
    },
  });
  const othersSee = async () =>
    (await loadClip(db(), await db().item.findUniqueOrThrow({ where }))).tracks[0];
  const assignment = await claim(annotator, projectId);
  const outcomes = await send(
    annotator,
    assignment,
    { type: "fixLine", trackId, line: 0, cue: { ...cues[0], text: "Of course." } },
    { type: "fixLine", trackId, line: 2, cue: cues[0] },
    { type: "shiftTrack", trackId, offset: 0.5 },
  );
  expect(outcomes[1]).toEqual({ status: "refused", message: "These subtitles have no line 3." });
  expect((await othersSee()).cues).toEqual(cues);

  await handIn(annotator, assignment, ...acceptances(assignment));
  const fixed = await othersSee();
  expect(fixed.cues).toEqual([
    { start: 1.5, end: 2.5, text: "Of course." },
    { start: 3.5, end: 4.5, text: "Good." },
  ]);
  expect((await verifiedIn(projectId)).trackId).toBe(fixed.id);
  // A revision that leaves the subtitles alone must not apply the fixes again.
  await handIn(annotator, await startRevision(annotator, where.id));
  expect(
    await db().track.findMany({ where: { itemId: where.id }, orderBy: { version: "asc" } }),
  ).toMatchObject([
    { id: trackId, cues, isFixed: false },
    { id: fixed.id, version: 2, isFixed: true },
  ]);

  const video = mediaPath("0".repeat(64));
  fs.mkdirSync(path.dirname(video), { recursive: true });
  fs.writeFileSync(video, "");
  await approveAll(annotator, projectId);
  const folder = path.join(config.dataFolder, "export");
  await exportMedia(lead, projectId, folder);
  expect(fs.readFileSync(path.join(folder, "subtitles", "a.vtt"), "utf8")).toMatch(
    /01\.500 --> .*02\.500\nOf course\./,
  );
});
