import { counted } from "@/lib/formats/count";
import { quoted } from "@/lib/formats/problem";
import { db } from "@/lib/platform/database/client";
import type { Project } from "@/lib/platform/database/generated/client";
import type { Erased } from "@/lib/protocols/study";
import { protocolOf } from "../projects";
import { type Holdings, toldToModels, writtenBy } from "./holdings";
import { materialsWithout } from "./materials";

export interface Erasure {
  /** Their id in exports. */
  rater: string;
  /** What goes, a line each. */
  erased: string[];
  /** The names of the releases that are withdrawn. */
  releases: string[];
}

export async function describeMaterials(project: Project, erased: Erased): Promise<string[]> {
  const names = Object.keys(await materialsWithout(db(), project, erased));
  return names.map((name) => `their part of the imported ${quoted(name)}`);
}

export async function describeErasure(project: Project, holdings: Holdings): Promise<Erasure> {
  const { userId, rater, items } = holdings;
  const { item } = protocolOf(project).protocol.nouns;
  const records = await db().submission.count({ where: { assignment: { userId } } });
  const unfinished = await db().assignment.count({ where: { userId, submission: null } });
  const edits = await db().edit.count({ where: { assignment: { userId } } });
  const byOthers = await db().submission.count({
    where: { assignment: { userId: { not: userId }, item: writtenBy(userId) } },
  });
  const sheets = await db().inquirySheet.count({ where: { item: toldToModels(project, userId) } });
  const participations = await db().participation.findMany({ where: { userId } });
  const { profile } = await db().rater.findFirstOrThrow({ where: { projectId: project.id, userId } });
  const releases = await db().release.findMany({ where: holdings.releases, orderBy: { number: "asc" } });

  const lines = [
    records > 0 && `${counted(records, "record")} of theirs`,
    unfinished > 0 && counted(unfinished, "unfinished record"),
    edits > 0 && `${counted(edits, "entry", "entries")} of the edit log`,
    participations.some(({ draft }) => draft !== "") && `the draft of their ${item}`,
    ...items.map((key) => `their ${item} ${quoted(key)}`),
    byOthers > 0 && `${counted(byOthers, "record")} by others on what they wrote`,
    sheets > 0 && `${counted(sheets, "set")} of models' answers, with the stored replies`,
    profile !== null && "their demographics and personality scores",
    ...(await describeMaterials(project, holdings)),
    participations.length > 0
      ? "their ids, codes and consent, and their line in the payment file"
      : "their id",
  ];
  return {
    rater,
    erased: lines.filter((line) => line !== false),
    releases: releases.map(({ name }) => name),
  };
}
