import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { parse } from "yaml";
import { db } from "@/lib/platform/database/client";
import type { Prisma } from "@/lib/platform/database/generated/client";
import { keepBytes, mediaPath } from "@/lib/platform/media/storage";
import { blueprintExchange } from "@/lib/protocols/blueprint/exchange";
import { chainWith, FULL_CHAIN } from "@/testing/chains";
import { scratchFolder } from "@/testing/make-video";
import { giveVideo, released } from "@/testing/releases";
import { approveAll, exported, newStudy, pairsOf, personIn, verifyNext } from "@/testing/study";
import { measureAgreement } from "../agreement/agreement";
import { decidePair } from "../qa/decide";
import { getStatistics } from "../statistics/statistics";
import { archiveOf } from "./archive";
import { compareReleases } from "./compare";
import { verifyFolder, writeRelease } from "./folder";
import { createRelease } from "./freeze";
import { listReleases, type OpenRelease, openRelease } from "./stored-release";

const scratch = scratchFolder();
const BRIEF = chainWith({
  ...Object.fromEntries(Object.keys(FULL_CHAIN).map((key) => [key, undefined])),
  subject: FULL_CHAIN.subject,
  anchor: { start: 1, end: 2 },
  coarse_category: ["Fear"],
  polarity: "Negative",
  intensity: "Low",
  facial_expression: "Wide eyes.",
});

/** Clips with one pair each, the first `verified` of them verified and approved. */
async function briefStudy(keys: string[], verified = keys.length) {
  const study = await newStudy(Object.fromEntries(keys.map((key) => [key, [BRIEF]])));
  for (const id of study.itemIds) await giveVideo(id);
  for (let done = 0; done < verified; done++) await verifyNext(study.annotator, study.projectId);
  await approveAll(study.lead, study.projectId);
  return { ...study, parent: path.join(scratch, study.projectId) };
}

/** The item's first submission again, as someone else's, with another intensity. */
async function answerAgain(
  itemId: string,
  turn: Omit<Prisma.AssignmentUncheckedCreateInput, "itemId">,
  intensity: string,
) {
  const first = await db().submission.findFirstOrThrow({
    where: { assignment: { itemId } },
    orderBy: { id: "asc" },
  });
  const answers = JSON.parse(JSON.stringify(first.answers));
  answers.episodes[0].values.intensity = intensity;
  answers.episodes[0].verdicts.intensity = { kind: "corrected", value: intensity };
  const submission = { create: { answers, independent: turn.kind !== "revision" } };
  await db().assignment.create({ data: { ...turn, itemId, state: "submitted", submission } });
}

async function zipOf(release: OpenRelease) {
  const { chunks, bytes } = await archiveOf(release);
  const parts: Uint8Array[] = [];
  for await (const chunk of chunks) parts.push(chunk);
  const zip = Buffer.concat(parts);
  expect(zip.length).toBe(bytes);
  return createHash("sha256").update(zip).digest("hex");
}

test("a release says where each value comes from, holds every real annotation, and names nobody", async () => {
  const { projectId, itemIds, lead, annotator } = await newStudy({ a: [FULL_CHAIN], b: [BRIEF], c: [BRIEF] });
  const [a, b] = itemIds;
  await giveVideo(a, { scene: "home", source: 7, uploader: "private@example.org" });
  await giveVideo(b, { scene: "<b>Ship</b> | deck" });
  await db().project.update({ where: { id: projectId }, data: { name: 'no: "x"\n---\n[y](http://z)' } });
  await db().draftRun.updateMany({ where: { itemId: a }, data: { source: "model", author: "big_model" } });
  await verifyNext(annotator, projectId, { intensity: { kind: "corrected", value: "Medium" } });
  await verifyNext(annotator, projectId, { event: { kind: "added", value: "A door slams." } });
  await approveAll(lead, projectId);
  const [undecided] = await pairsOf(projectId);
  await decidePair(lead, undecided.id, { hash: undecided.hash, state: "pending" });

  const [second, model] = [await personIn(projectId, "annotator"), await personIn(projectId, "annotator")];
  await db().user.update({ where: { id: model.id }, data: { isModel: true } });
  await db().user.updateMany({
    where: { memberships: { some: { projectId } } },
    data: { name: "Real Name" },
  });
  await answerAgain(a, { userId: second.id, kind: "measure_only", blind: true }, "Medium");
  await answerAgain(a, { userId: lead.id, kind: "revision" }, "Low");
  await answerAgain(b, { userId: model.id }, "High");
  await answerAgain(b, { userId: second.id, kind: "check" }, "PLANTED");
  await answerAgain(b, { userId: lead.id, kind: "practice" }, "PLANTED");
  await db().review.create({ data: { projectId, itemId: b, reason: "disputed" } });
  const resolution = await db().resolution.findFirstOrThrow({ where: { standsFor: { itemId: a } } });
  const polish = { raw: "keep place", model: "editor", acceptedBy: lead.id };
  const origins = {
    ...(resolution.origins as object),
    polarity: { verdict: "accepted", userIds: [second.id], adjudicatedBy: lead.id },
    goal: { verdict: "corrected", userIds: [annotator.id], polish },
  };
  await db().resolution.update({ where: { id: resolution.id }, data: { origins } });

  const { summary, release, text, lines } = await released(projectId, scratch, {
    name: "v1",
    licence: "CC BY 4.0",
  });
  expect(summary).toMatchObject({
    format_version: 1,
    counts: { clips: 2, chains: 2, pairs: 7, annotations: 5, annotators: 4 },
    left_out: { pending_pairs: 1, clips_in_review: 1, unverified_clips: 1 },
  });
  expect(lines("qa.jsonl")).toEqual(
    (await exported(projectId)).lines.map((line) => ({ ...line, split: null })),
  );
  expect(lines("clips.jsonl")).toMatchObject([
    { clip: "a", status: "verified", source: "7", scene: "home", relationship: null },
    { clip: "b", status: "in_review" },
  ]);

  const [chain, other] = lines("chains.jsonl");
  expect(blueprintExchange.readRecord(chain).record?.values).toEqual(chainWith({ intensity: "Medium" }));
  expect(chain.provenance).toMatchObject({
    draft: { source: "model", author: "big_model" },
    fields: {
      subject: { origin: "accepted", annotators: ["annotator-1"] },
      intensity: { origin: "corrected" },
      polarity: { origin: "adjudicated", annotators: ["annotator-2"], adjudicated_by: "annotator-3" },
      goal: { polish: { raw: "keep place", model: "editor", accepted_by: "annotator-3" } },
    },
  });
  expect(other.provenance.fields.event.origin).toBe("added");

  const annotations = lines("annotations.jsonl");
  expect(annotations).toMatchObject([
    { annotator: "annotator-1", kind: "annotation", blind: false, measure_only: false, independent: true },
    { annotator: "annotator-2", blind: true, measure_only: true },
    { annotator: "annotator-3", kind: "lead_change", independent: false },
    { annotator: "annotator-1", clip: "b", model_labelled: false },
    { annotator: "model-1", model_labelled: true },
  ]);
  expect(annotations[0].chains[0].fields.intensity).toEqual({
    verdict: "corrected",
    value: "Medium",
    drafted: "High",
  });
  const everything = release.files.map((file) => text(file.path)).join();
  expect(everything).not.toMatch(/PLANTED|Real Name|@example\.org|[\da-f]{8}-[\da-f]{4}-/);

  const { agreement, distributions } = JSON.parse(text("statistics.json"));
  const { fields } = await measureAgreement(projectId);
  expect(agreement).toMatchObject(
    fields.filter(({ n }) => n > 0).map(({ key, n, estimate }) => ({ field: key, n, value: estimate.value })),
  );
  expect(distributions.slice(1)).toEqual((await getStatistics(lead, projectId)).distributions.slice(1));

  const card = text("README.md");
  expect(parse(card.split("\n---\n")[0])).toMatchObject({
    pretty_name: 'no: "x" --- [y](http://z) v1',
    license: "cc-by-4.0",
  });
  for (const part of [
    '# no: "x" --- \\[y\\](http\\://z): v1',
    "| all | 2 | 2 | 7 |",
    "| The model big\\_model | 1 |",
    "| Intensity | 2 | α, ordinal |",
    "| Home | 1 |",
    "| \\<b\\>Ship\\</b\\> \\| deck | 1 |",
    "a model, not a person, gave 1 annotation",
    "Left out: 1 pair still to be validated, whatever is unsettled on 1 clip in review",
    "TRACE",
  ]) {
    expect(card).toContain(part);
  }
});

test("later work changes nothing in a release, and the next one keeps its pseudonyms and splits", async () => {
  const { projectId, itemIds, lead, parent } = await briefStudy(["b", "c", "d", "a"], 3);
  const first = await released(projectId, parent, { name: "v1", videos: true, splits: {} });
  const zip = await zipOf(first.release);
  for (const { video, split } of first.lines("qa.jsonl")) {
    expect(video).toContain(`videos/${split}/`);
    expect(first.text(video)).toContain("video of");
  }

  await verifyNext(await personIn(projectId, "annotator"), projectId);
  await approveAll(lead, projectId);
  const [, b, c] = await pairsOf(projectId);
  await decidePair(lead, b.id, { hash: b.hash, state: "rejected", reason: "Unclear" });
  await db().qaPair.update({
    where: { id: c.id },
    data: { line: c.line.replace("Wide eyes.", "Shut eyes.") },
  });
  const values = { ...BRIEF, facial_expression: "Shut eyes." } as Prisma.InputJsonObject;
  await db().resolution.updateMany({ where: { standsFor: { itemId: itemIds[1] } }, data: { values } });
  await db().project.update({ where: { id: projectId }, data: { name: "Renamed" } });

  expect(await zipOf(await openRelease(lead, projectId, first.id))).toBe(zip);
  const second = await released(projectId, parent, { name: "v2", splits: { seed: 5, keepFrom: first.id } });
  expect(second.lines("annotations.jsonl").map(({ annotator }) => annotator)).toEqual([
    "annotator-2",
    "annotator-1",
    "annotator-1",
    "annotator-1",
  ]);
  const change = { before: "Wide eyes.", after: "Shut eyes." };
  expect(await compareReleases(lead, projectId, first.id, second.id)).toEqual({
    from: "v1",
    to: "v2",
    pairs: {
      added: ["a-c1:T1"],
      removed: ["b-c1:T1"],
      changed: [
        { id: "c-c1:T1", fields: [{ path: "answer.affective_manifestation.facial_expression", ...change }] },
      ],
      unchanged: 1,
    },
    chains: {
      added: ["a-c1"],
      removed: [],
      changed: [
        { id: "c-c1", fields: [{ path: "2_affect.affective_manifestation.facial_expression", ...change }] },
      ],
      unchanged: 2,
    },
    clips: { added: ["a"], removed: [], changed: [], unchanged: 3 },
  });
});

test("an archive's bytes are the same in every time zone and every version", async () => {
  const { hash, bytes } = await keepBytes([Buffer.from("{}\n")]);
  const release = {
    summary: { name: "v1" },
    files: [{ path: "qa.jsonl", sha256: hash, bytes }],
  } as OpenRelease;
  onTestFinished(() => void vi.unstubAllEnvs());
  for (const zone of ["Pacific/Kiritimati", "America/St_Johns"]) {
    vi.stubEnv("TZ", zone);
    expect(await zipOf(release)).toBe("e2a839754c5d06363e62beadd4bb7768654ecceda5348b9846dcc9ffc2128481");
  }
});

test("what is decided while a release is being frozen is not in it", async () => {
  const { projectId, parent } = await briefStudy(["a", "b"]);
  // The lock stops the freeze after it has counted the pairs, and before it has tallied their tasks.
  const { freezing } = await db().$transaction(async (tx) => {
    await tx.$executeRaw`LOCK TABLE "Assignment"`;
    const freezing = released(projectId, parent, { name: "v1" });
    await vi.waitFor(
      async () =>
        expect(
          await db()
            .$queryRaw`SELECT 1 FROM pg_locks WHERE relation = '"Assignment"'::regclass AND NOT granted`,
        ).not.toEqual([]),
      20_000,
    );
    await tx.qaPair.updateMany({ where: { projectId }, data: { state: "pending" } });
    return { freezing };
  });
  const { summary, lines, text } = await freezing;
  expect([summary.counts.pairs, lines("qa.jsonl").length, summary.left_out.pending_pairs]).toEqual([2, 2, 0]);
  expect(text("README.md")).toContain("| T1 Recognition | 2 |");
});

test("a release is refused, with the cause, and leaves nothing behind", async () => {
  const { projectId, itemIds, lead, annotator, parent } = await briefStudy(["a", "b"], 0);
  const freeze = (options: object) => released(projectId, parent, { name: "v1", ...options });
  await expect(freeze({})).rejects.toThrow("no QA pair has been approved");
  for (const [at, split] of ["train", "test"].entries()) {
    await verifyNext(annotator, projectId);
    await db().item.update({ where: { id: itemIds[at] }, data: { metadata: { source: "Film", split } } });
  }
  await approveAll(lead, projectId);
  await expect(freeze({ splits: {} })).rejects.toThrow('both are from "Film"');
  const { playableHash } = await db().item.findUniqueOrThrow({ where: { id: itemIds[0] } });
  fs.rmSync(mediaPath(playableHash!));
  await expect(freeze({ videos: true })).rejects.toThrow("videos/a.mp4 is missing in the data folder");
  expect(await listReleases(lead, projectId)).toEqual([]);

  await createRelease(lead, projectId, { name: "V1", videos: false });
  await expect(freeze({})).rejects.toThrow('a release named "V1" already');
  expect(
    (await freeze({ name: "v2", splits: { ignoreGiven: true } })).summary.splits?.counts.train.clips,
  ).toBe(2);
  expect(
    await db().activity.count({ where: { projectId, userId: lead.id, text: 'froze the release "V1"' } }),
  ).toBe(1);
});

test("any clip id gives a file inside the folder, and every change to the folder or the store is found", async () => {
  const { projectId, parent } = await briefStudy(["../a:b", "_._a_b", "nul"]);
  const { release, folder, sha256, lines } = await released(projectId, parent, { name: "v1", videos: true });
  expect(
    lines("qa.jsonl")
      .map(({ video }) => video)
      .sort(),
  ).toEqual(["videos/_._a_b-2.mp4", "videos/_._a_b.mp4", "videos/nul_.mp4"]);
  expect(await verifyFolder(folder)).toMatchObject({ name: "v1", sha256, problems: [] });

  const at = (file: string) => path.join(folder, file);
  fs.rmSync(at("videos/nul_.mp4"));
  fs.appendFileSync(at("qa.jsonl"), "\n");
  for (const file of ["notes.txt", ".DS_Store"]) fs.writeFileSync(at(file), "");
  expect((await verifyFolder(folder)).problems).toMatchObject([
    { severity: "error", file: "qa.jsonl", message: expect.stringContaining("differs") },
    { severity: "error", file: "videos/nul_.mp4", message: expect.stringContaining("missing") },
    { severity: "warning", file: "notes.txt" },
  ]);
  await expect(writeRelease(release, folder)).rejects.toThrow("Something else is in the way");
  fs.rmSync(at("qa.jsonl"));
  await writeRelease(release, folder);
  expect((await verifyFolder(folder)).problems).toHaveLength(1);

  fs.writeFileSync(
    at("manifest.json"),
    fs.readFileSync(at("manifest.json"), "utf8").replace('"qa.jsonl"', '"../qa.jsonl"'),
  );
  await expect(verifyFolder(folder)).rejects.toThrow("leads out of the release");

  const pairs = release.files.find((file) => file.path === "qa.jsonl")!;
  fs.writeFileSync(mediaPath(pairs.sha256), Buffer.alloc(pairs.bytes));
  await expect(zipOf(release)).rejects.toThrow("qa.jsonl is damaged");
});
