import { randomUUID } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { config } from "@/lib/platform/config";
import { db } from "@/lib/platform/database/client";
import type { Actor } from "@/lib/team/access";
import { launch } from "@/testing/launch";
import { fromProlific, joined, newLink, newTextStudy } from "@/testing/participants";
import { startProviderServer } from "@/testing/provider-server";
import { personIn } from "@/testing/study";
import { worked } from "@/testing/text-model";
import { startInquiry } from "../inquiry/start";
import { localFiles } from "../intake/local-files";
import { listParticipants } from "../participants/roll";
import { giveProfile } from "../participants/steps";
import { saveDraft } from "../participants/writing";
import { archiveOf } from "../release/archive";
import { createRelease } from "../release/freeze";
import { newReleaseSchema } from "../release/options";
import { listReleases, openRelease } from "../release/stored-release";
import { requireNobodyErased } from "../release/withdraw";
import { importStudyFolder } from "../study/import-folder";
import { enrolRater } from "../study/raters";
import { storeTexts } from "../study/store-texts";
import { erase, previewErasure } from "./erase";

/** The tables, in every schema, and the media store, that hold any of these words. */
async function placesOf(...words: string[]): Promise<string[]> {
  const places: string[] = [];
  const tables = await db().$queryRaw<{ name: string; address: string }[]>`
    SELECT tablename::text AS name, format('%I.%I', schemaname, tablename) AS address FROM pg_tables
    WHERE schemaname NOT IN ('pg_catalog', 'information_schema') ORDER BY 1`;
  for (const { name, address } of tables) {
    const query = `SELECT 1 AS found FROM ${address} held WHERE held::text ILIKE ANY($1) LIMIT 1`;
    if (
      (
        await db().$queryRawUnsafe<object[]>(
          query,
          words.map((word) => `%${word}%`),
        )
      ).length > 0
    )
      places.push(name);
  }
  const files = fs
    .readdirSync(config.mediaFolder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile());
  const texts = files.map((file) => fs.readFileSync(path.join(file.parentPath, file.name), "utf8"));
  if (texts.some((text) => words.some((word) => text.includes(word)))) places.push("media store");
  return places;
}

function freeze(lead: Actor, projectId: string, name: string) {
  return createRelease(lead, projectId, newReleaseSchema.parse({ name, profiles: true }));
}

/** A model that repeats every planted word that it is shown. */
async function askParrot(lead: Actor, projectId: string, kind: string) {
  const server = await startProviderServer({
    reply: ({ text }) => ({ text: [...new Set(text.match(/zq\w+/g))].join(" ") || "Agree" }),
  });
  onTestFinished(() => server.close());
  const settings = {
    modelId: "m",
    baseUrl: server.compatibleUrl,
    frameCount: 1,
    frameSize: 64,
    concurrency: 4,
  };
  const { id: modelId } = await db().model.create({
    data: { name: randomUUID(), provider: "compatible", ...settings },
  });
  await worked(await startInquiry(lead, projectId, { modelId, kind }));
}

test("an erased author leaves no word in any table or stored file, and everyone else's work stays", async () => {
  const { projectId, lead } = await newTextStudy();
  await storeTexts(projectId, [{ key: "older", text: "Here before.", file: "t.csv" }]);
  const earlier = await freeze(lead, projectId, "before");
  const authors = await newLink(projectId, { asksDemographics: true });
  const observers = await newLink(projectId, { role: "observer" });
  const [author, bystander] = [await joined(authors), await joined(authors)];
  await saveDraft(await author.now(), { text: "zqdraft" });
  await author.write("My zqnarrative went wrong.");
  await author.rate("zqreasoning");
  await giveProfile(await author.now(), { country: "zqcountry" });
  const observer = await joined(observers);
  await observer.rate("zqaboutthem");
  await bystander.write("My zqbystander went well.");
  await bystander.rate();
  const asObserver = await joined(observers, fromProlific(author.visitor.parameters.PROLIFIC_PID));
  await asObserver.rate("zqobserving");
  await askParrot(lead, projectId, "sensitivity");
  const holding = await freeze(lead, projectId, "holding");
  const frozen = await db().release.findUniqueOrThrow({ where: { id: holding.id } });

  const { userId, itemId, prolificId, prolificSessionId, reference, completionCode } = await author.now();
  const preview = await previewErasure(lead, projectId, ` ${completionCode!.toLowerCase()}`);
  const ids = [
    userId,
    itemId!,
    prolificId!,
    prolificSessionId!,
    reference,
    completionCode!,
    preview.rater,
    author.id,
    asObserver.id,
  ];
  const planted = ["zqdraft", "zqnarrative", "zqreasoning", "zqcountry", "zqaboutthem", "zqobserving"];
  expect(await placesOf(...planted)).toEqual(
    expect.arrayContaining(["Edit", "Item", "ModelCall", "Rater", "Submission", "Verdict", "media store"]),
  );
  expect(await placesOf("zqobserving")).toEqual(expect.arrayContaining(["InquirySheet", "ModelCall"]));
  expect(await placesOf(itemId!)).toContain("InquiryRequest");
  expect(preview).toMatchObject({
    erased: expect.arrayContaining([
      "2 records of theirs",
      "1 record by others on what they wrote",
      "their demographics and personality scores",
    ]),
    releases: ["holding"],
  });

  expect(await erase(lead, projectId, prolificId!)).toEqual(preview);
  expect(await placesOf(...planted, ...ids)).toEqual([]);
  await expect(author.now()).rejects.toMatchObject({ status: 404 });
  expect(await placesOf("zqbystander")).toEqual(["Item"]);
  expect(await db().slot.count({ where: { projectId, freeAt: { lte: new Date() } } })).toBe(2);
  expect(await listParticipants(lead, projectId)).toMatchObject([
    { id: observer.id, done: 1 },
    { id: bystander.id, done: 1 },
  ]);
  expect(await db().activity.findFirst({ orderBy: { id: "desc" } })).toMatchObject({
    text: "erased a rater's data, which withdrew 1 release",
  });

  expect((await listReleases(lead, projectId)).map(({ withdrawnAt }) => withdrawnAt)).toEqual([
    expect.any(String),
    null,
  ]);
  await expect(openRelease(lead, projectId, holding.id)).rejects.toThrow('"holding" is withdrawn');
  // It shares its wording file with the withdrawn one.
  expect((await archiveOf(await openRelease(lead, projectId, earlier.id))).bytes).toBeGreaterThan(0);
  await expect(requireNobodyErased(frozen)).rejects.toThrow("while this release was being frozen");
});

test("an imported rater is erased from predictions, and from records that wait for their narrative", async () => {
  const { projectId, lead } = await newTextStudy();
  const samples = path.join(config.programFolder, "samples", "appraisal", "first_person");
  const sample = JSON.parse(fs.readFileSync(path.join(samples, fs.readdirSync(samples)[0]), "utf8"));
  const { story_collection: story, ...record } = sample;
  const files = {
    "first_person/zqitem.json": {
      ...record,
      story_collection: { final_scenario: "zqimported" },
      participant_id: "zqauthor",
      note: "zqextra",
    },
    "first_person/other.json": { ...record, story_collection: story, participant_id: "stays" },
    "third_person/unsent.json": ["zqauthor", "zqwaiting"].map((participant_id) => ({
      ...record,
      participant_id,
    })),
    "predictions/core-appraisals/zqitem.json": { relevance: { answer: "zqpredicted" } },
    "predictions/core-appraisals/other.json": { relevance: { answer: "zqkept" } },
  };
  const folder = path.join(config.dataFolder, "given");
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), JSON.stringify(content));
  }
  await importStudyFolder(lead, projectId, await localFiles(folder));
  await freeze(lead, projectId, "v1");
  for (const word of ["zqpredicted", "zqauthor", "zqwaiting"])
    expect(await placesOf(word)).toContain("Material");

  const { name } = await db().project.findUniqueOrThrow({ where: { id: projectId } });
  const command = async (...args: string[]) => {
    const { exitCode, output } = launch("erase", ...args, "--project", name);
    return [await exitCode, output.stdout];
  };
  expect(await command("zqitem")).toEqual([
    0,
    expect.stringMatching(/^This would erase the rater zqauthor:[^]*withdraw: v1/),
  ]);
  expect(await placesOf("zqextra")).toEqual(["Submission", "media store"]);
  expect(await command("zqauthor", "--yes")).toEqual([0, expect.stringContaining("Withdrew: v1")]);
  await erase(lead, projectId, "zqwaiting");
  expect(await placesOf("zqitem", "zqimported", "zqauthor", "zqextra", "zqpredicted", "zqwaiting")).toEqual(
    [],
  );
  expect(await placesOf("zqkept")).toEqual(["Material"]);
});

test("an unapproved draft goes too, and nobody is erased on a shared code, a member's id, or another project's word", async () => {
  const { projectId, lead } = await newTextStudy();
  const author = await joined(await newLink(projectId, { completionCode: "SHARED" }));
  await saveDraft(await author.now(), { text: "zqunapproved" });
  const { reference } = await author.now();
  const member = await personIn(projectId, "annotator");
  await enrolRater(db(), projectId, member.id);
  const { key } = await db().rater.findFirstOrThrow({ where: { userId: member.id } });
  const other = await newTextStudy();

  await expect(erase(lead, projectId, "SHARED")).rejects.toThrow("everyone on a link");
  await expect(erase(lead, projectId, key)).rejects.toThrow("has an account");
  await expect(erase(other.lead, other.projectId, reference)).rejects.toThrow("Nobody in this project");
  expect(await placesOf("zqunapproved")).toEqual(["Participation"]);
  expect((await erase(lead, projectId, reference)).erased).toContain("the draft of their narrative");
  expect(await placesOf("zqunapproved")).toEqual([]);
});
