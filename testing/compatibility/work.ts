import fs from "node:fs";
import path from "node:path";
import { buffer } from "node:stream/consumers";
import { sha256 } from "@/lib/pipeline/backup/format";
import { storeChains } from "@/lib/pipeline/intake/chains";
import { importFolder } from "@/lib/pipeline/intake/folder";
import { localFile, localFiles, scanFolder } from "@/lib/pipeline/intake/local-files";
import { createSampleProject } from "@/lib/pipeline/intake/sample";
import { procedureOf } from "@/lib/pipeline/procedure";
import { createProject } from "@/lib/pipeline/projects";
import { createRelease } from "@/lib/pipeline/release/freeze";
import { newReleaseSchema } from "@/lib/pipeline/release/options";
import { listReleases, openRelease, readStored } from "@/lib/pipeline/release/stored-release";
import { gatherExport } from "@/lib/pipeline/study/export";
import { importStudyFolder } from "@/lib/pipeline/study/import-folder";
import { db } from "@/lib/platform/database/client";
import { encryptKey } from "@/lib/platform/models/keys";
import { OPERATOR } from "@/lib/team/access";
import { hashPassword } from "@/lib/team/accounts";
import { jsonLines } from "../expression";
import { makeVideo } from "../make-video";
import { approveAll, exported, verifyNext } from "../study";

/** Made up, and known to all, so that a later version can show that it still reads them. */
export const ADMIN = { email: "admin@example.org", password: "the fixture's password" };
export const MODEL_KEY = "not-a-real-key";

const SAMPLES = path.join(import.meta.dirname, "..", "..", "samples");
const CLIP = "the-gift";
const GENERATOR = "made-up-lively";
const PAIR = "amusement_FACE";

function sampleLines(file: string) {
  const lines = fs.readFileSync(path.join(SAMPLES, file), "utf8").trim().split("\n");
  return lines.map((line) => JSON.parse(line));
}

/** One of the sample's clips with a tiny video in its place: one chain corrected, and every pair approved. */
async function blueprintWork(folder: string): Promise<string> {
  fs.mkdirSync(folder, { recursive: true });
  makeVideo(path.join(folder, `${CLIP}.mp4`), { picture: "color=s=32x24:r=1:d=35", sound: "" });
  fs.copyFileSync(path.join(SAMPLES, "clips", `${CLIP}.vtt`), path.join(folder, `${CLIP}.vtt`));
  const { id: projectId } = await createProject(OPERATOR, { name: "Chains" });
  await importFolder(OPERATOR, projectId, await scanFolder(folder));
  const drafts = sampleLines("drafts.jsonl").filter(({ clip }) => clip === CLIP);
  fs.writeFileSync(path.join(folder, "drafts.jsonl"), jsonLines(drafts));
  const project = await db().project.update({
    where: { id: projectId },
    data: { workflow: { validateOwn: true } },
  });
  await storeChains(project, await localFile(folder, "drafts.jsonl"), { author: "model-labelled" });

  const memberships = { create: { projectId, role: "lead" } } as const;
  const labeller = await db().user.create({
    data: { email: "labeller@example.org", name: "model-labelled", passwordHash: "", memberships },
  });
  await verifyNext(labeller, projectId, { verbal_content: { kind: "rejected" } });
  await approveAll(labeller, projectId);
  // Only a person's account may claim a clip, and releases must not take this one for a person.
  await db().user.update({ where: { id: labeller.id }, data: { isModel: true } });
  return projectId;
}

/** One pair of the sample's prompts, with one generator's videos and their ratings. */
async function expressionWork(folder: string): Promise<string> {
  const source = path.join(SAMPLES, "expression");
  const { prompts, ...rest } = JSON.parse(fs.readFileSync(path.join(source, "prompts.json"), "utf8"));
  const isInPair = ({ prompt_id }: { prompt_id: string }) => prompt_id.startsWith(PAIR);
  for (const name of [`${PAIR}_weak.mp4`, `${PAIR}_strong.mp4`]) {
    fs.cpSync(path.join(source, GENERATOR, name), path.join(folder, GENERATOR, name));
  }
  fs.writeFileSync(
    path.join(folder, "prompts.json"),
    JSON.stringify({ ...rest, prompts: prompts.filter(isInPair) }),
  );
  const ratings = sampleLines("expression/ratings.jsonl").filter(({ generator }) => generator === GENERATOR);
  fs.writeFileSync(path.join(folder, "ratings.jsonl"), jsonLines(ratings.filter(isInPair)));
  const { id } = await createProject(OPERATOR, { name: "Videos", protocol: "expression" });
  await importStudyFolder(OPERATOR, id, await localFiles(folder), { modelLabelled: true });
  return id;
}

/** Fills the current database with a project of each protocol, each with model-labelled work and a release. */
export async function makeWork(scratch: string): Promise<void> {
  const projectIds = [
    await blueprintWork(path.join(scratch, "blueprint")),
    (await createSampleProject(OPERATOR, "appraisal")).id,
    await expressionWork(path.join(scratch, "expression")),
  ];
  for (const id of projectIds)
    await createRelease(OPERATOR, id, newReleaseSchema.parse({ name: "v1", videos: true }));
  const passwordHash = await hashPassword(ADMIN.password);
  await db().user.create({ data: { email: ADMIN.email, name: "Admin", passwordHash, isAdmin: true } });
  const frames = { frameCount: 8, frameSize: 256, concurrency: 1 };
  await db().model.create({
    data: {
      name: "Unused",
      provider: "openai",
      modelId: "none",
      encryptedKey: encryptKey(MODEL_KEY),
      ...frames,
    },
  });
}

/** The SHA-256 of every file of every project's export and releases, as they are read now. */
export async function exportHashes(): Promise<Record<string, string>> {
  const hashes: Record<string, string> = {};
  const add = (name: string, bytes: Buffer) => (hashes[name] = sha256(bytes));
  for (const project of await db().project.findMany({ orderBy: { id: "asc" } })) {
    const { id, protocol } = project;
    if (procedureOf(project).isAdjudicated) {
      add(`${protocol}/export/qa.jsonl`, Buffer.from((await exported(id)).text));
    } else {
      const { texts, videos } = await gatherExport(project, { videos: true, profiles: true });
      for (const text of texts) add(`${protocol}/export/${text.path}`, text.content);
      for (const video of videos) add(`${protocol}/export/${video.path}`, await buffer(readStored(video)));
    }
    for (const release of await listReleases(OPERATOR, id)) {
      for (const file of (await openRelease(OPERATOR, id, release.id)).files) {
        add(`${protocol}/release ${release.summary.name}/${file.path}`, await buffer(readStored(file)));
      }
    }
  }
  return hashes;
}
