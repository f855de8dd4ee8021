import { randomUUID } from "node:crypto";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { db } from "@/lib/platform/database/client";
import { filesOf, MESSAGES, newMoodStudy, rateNext, useMoodProtocol } from "@/testing/mood-study";
import { claim, newStudy, personIn, send } from "@/testing/study";
import { newVideoStudy } from "@/testing/video-study";
import { claimNext } from "../annotation/claim";
import { changeWorkflow } from "../assignment/change-workflow";
import { verifyFolder, writeRelease } from "../release/folder";
import { createRelease } from "../release/freeze";
import { openRelease } from "../release/stored-release";
import { writeStudy } from "./export";
import { importStudy } from "./import";
import { getStudyItem } from "./item-detail";
import { listStudyItems } from "./item-list";
import { loadRecords } from "./load";
import { openStudyItems } from "./open";
import { getStudyOverview } from "./overview";
import { storeRecords } from "./store-records";

useMoodProtocol();

const ONE = "id,text\nm1,We won!\n";
const record = (rater: string, mood: string, more = {}) => ({
  item: "m1",
  rater,
  values: { mood },
  file: "r.json",
  ...more,
});
const messagesOf = ({ problems }) => problems.map(({ message }) => message);

function newFolder() {
  const folder = mkdtempSync(path.join(tmpdir(), "undertone-study-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

describe("importing texts", () => {
  test("the same file again adds nothing", async () => {
    const { projectId, lead } = await newMoodStudy();
    const { items } = await importStudy(lead, projectId, filesOf({ "again.csv": MESSAGES }));
    expect(items).toEqual({ added: 0, unchanged: 2 });
  });

  test("a text can be replaced only until someone has begun on it", async () => {
    const { projectId, lead } = await newMoodStudy({ table: ONE });
    const replace = (text: string) =>
      importStudy(lead, projectId, filesOf({ "t.csv": `id,text\nM1,${text}\n` }));
    expect((await replace("We lost.")).items.added).toBe(1);
    expect((await rateNext(projectId, "-1")).assignment.clip.text).toBe("We lost.");
    expect(messagesOf(await replace("A draw."))).toEqual([expect.stringContaining("people have worked on")]);
  });

  test("an id that cannot name a file, or comes twice, is refused and the rest is kept", async () => {
    const { projectId, lead } = await newMoodStudy({ table: "id,text\n" });
    const report = await importStudy(
      lead,
      projectId,
      filesOf({ "t.csv": "id,text\n../a,x\n..,x\nb,x\nB,y\n" }),
    );
    expect(report.items.added).toBe(1);
    expect(messagesOf(report)).toEqual([
      'The id "../a" has a slash in it, so it cannot name a file.',
      'The id ".." is empty, so it cannot name a file.',
      'The id "B" comes twice. The first is kept.',
    ]);
  });
});

describe("importing records", () => {
  test("they fill the item's places in their order, and an author's fills none", async () => {
    const { projectId, lead } = await newMoodStudy({ table: ONE, open: false });
    const given = [
      record("z", "1"),
      record("writer", "1", { isAuthor: true }),
      record("y", "0"),
      record("x", "0"),
    ];
    expect(await storeRecords(projectId, given)).toEqual({ added: 4, unchanged: 0, problems: [] });
    expect((await loadRecords(projectId)).map(({ rater }) => rater)).toEqual(["z", "writer", "y", "x"]);
    expect(await getStudyOverview(lead, projectId)).toMatchObject({
      places: { filled: 3, all: 3 },
      withAuthor: 1,
      raters: 3,
      claimable: 0,
    });
  });

  test("a stored record is never replaced, and a record on nothing is named", async () => {
    const { projectId } = await newMoodStudy({ table: ONE });
    await storeRecords(projectId, [record("a", "1"), record("b", "1", { isAuthor: true })]);
    const again = [
      record("a", "1"),
      record("a", "0"),
      record("c", "1", { isAuthor: true }),
      record("a", "1", { item: "m9" }),
    ];
    const report = await storeRecords(projectId, again);
    expect(report).toMatchObject({ added: 0, unchanged: 1 });
    expect(messagesOf(report)).toEqual([
      'There is nothing with the id "m9" in this project yet.',
      '"m1" has another record by "a" already. That one is kept.',
      '"m1" has a record by its author already. That one is kept.',
    ]);
  });

  test("a member's exported record is known again by their id", async () => {
    const { projectId } = await newMoodStudy({ table: ONE });
    await rateNext(projectId, "1");
    const [{ rater }] = await loadRecords(projectId);
    expect(await storeRecords(projectId, [record(rater, "1")])).toMatchObject({ added: 0, unchanged: 1 });
  });

  test("what a rater said of themselves is loaded only when asked for", async () => {
    const { projectId } = await newMoodStudy({ table: ONE });
    await storeRecords(projectId, [record("a", "1", { profile: { age: 41 } })]);
    expect((await loadRecords(projectId))[0]).not.toHaveProperty("profile");
    expect((await loadRecords(projectId, { withProfiles: true }))[0].profile).toEqual({ age: 41 });
  });
});

describe("leading", () => {
  test("a lead opens as many items as they choose", async () => {
    const { projectId, lead } = await newMoodStudy({ open: false });
    expect(await openStudyItems(lead, projectId, 1)).toEqual({ opened: 1 });
    expect((await getStudyOverview(lead, projectId)).progress).toMatchObject({ unopened: 1, waiting: 1 });
  });

  test("videos that are drawn at random come in whole pairs", async () => {
    const { projectId, lead } = await newVideoStudy();
    const pairs = ["a", "b"].flatMap((generator) =>
      Array.from({ length: 10 }, (_, n) => ({ generator, pair_id: `p${n}` })),
    );
    await db().item.createMany({
      data: [...pairs, ...pairs].map((metadata, n) => ({
        projectId,
        key: `v${n}`,
        metadata,
        state: "ready",
      })),
    });
    await openStudyItems(lead, projectId, 20);
    const opened = await db().item.findMany({ where: { projectId, openedAt: { not: null } } });
    expect(opened).toHaveLength(20);
    expect(new Set(opened.map(({ metadata }) => JSON.stringify(metadata))).size).toBe(10);
  });

  test("asking for more people reopens a complete item, and asking for fewer takes no record away", async () => {
    const { projectId, lead } = await newMoodStudy({ table: ONE });
    await storeRecords(projectId, [record("a", "1"), record("b", "0")]);
    await changeWorkflow(lead, projectId, { annotators: 3 });
    expect((await getStudyOverview(lead, projectId)).places).toEqual({ filled: 2, all: 3 });
    await changeWorkflow(lead, projectId, { annotators: 1 });
    expect((await getStudyOverview(lead, projectId)).places).toEqual({ filled: 2, all: 2 });
  });

  test("the list finds words in a text as they are, and items by their state", async () => {
    const { projectId, lead } = await newMoodStudy();
    await storeRecords(projectId, [record("a", "1")]);
    const keys = async (query) => (await listStudyItems(lead, projectId, query)).items.map(({ key }) => key);
    expect(await keys({ q: "RAINED" })).toEqual(["m2"]);
    expect(await keys({ q: "%" })).toEqual([]);
    expect(await keys({ progress: "begun" })).toEqual(["m1"]);
  });

  test("a lead who has read an item's page is not asked to rate it", async () => {
    const { projectId, lead } = await newMoodStudy({ table: ONE });
    const { assignment } = await rateNext(projectId, "1");
    const { records } = await getStudyItem(lead, projectId, assignment.clip.id);
    expect(records).toMatchObject([{ name: "annotator", values: { mood: "1" } }]);
    expect(await claimNext(lead, projectId)).toEqual({ assignment: null, why: "need_others" });
  });

  test("a rater cannot add or reject an episode", async () => {
    const { projectId } = await newMoodStudy();
    const reader = await personIn(projectId, "annotator");
    const assignment = await claim(reader, projectId);
    const outcomes = await send(
      reader,
      assignment,
      { type: "addEpisode", episodeId: randomUUID() },
      { type: "rejectEpisode", episodeId: assignment.answers.annotations[0].id, reason: "No" },
    );
    expect(outcomes.map(({ status }) => status)).toEqual(["refused", "refused"]);
  });

  test("an adjudicated project is told that it is no study", async () => {
    const { projectId, lead } = await newStudy();
    await expect(getStudyOverview(lead, projectId)).rejects.toThrow("its answers are adjudicated");
  });
});

describe("exporting", () => {
  test("a folder that holds anything is refused", async () => {
    const { projectId, lead } = await newMoodStudy();
    const folder = newFolder();
    writeFileSync(path.join(folder, "old.json"), "{}");
    await expect(writeStudy(lead, projectId, folder)).rejects.toThrow("Choose a new or empty folder.");
  });

  test("a release keeps its bytes while people go on, and knows whose records it holds", async () => {
    const { projectId, lead } = await newMoodStudy({ table: ONE });
    const { reader } = await rateNext(projectId, "1");
    const { id, sha256, summary } = await createRelease(lead, projectId, { name: "v1", videos: false });
    expect(summary.counts).toMatchObject({ clips: 1, annotations: 1, annotators: 1 });
    await rateNext(projectId, "0");

    const folder = newFolder();
    await writeRelease(await openRelease(lead, projectId, id), folder);
    expect(await verifyFolder(folder)).toEqual({ name: "v1", sha256, files: 2, problems: [] });
    const { pseudonyms } = await db().release.findUniqueOrThrow({ where: { id } });
    expect(Object.keys(pseudonyms)).toEqual([reader.id]);
  });
});
