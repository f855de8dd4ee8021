import { isDeepStrictEqual } from "node:util";
import { cuesWithin, type Cut } from "@/lib/formats/collection/cut";
import { type Reading, readTrack } from "@/lib/formats/collection/track";
import type { Cue } from "@/lib/formats/cue";
import { languageTagOf } from "@/lib/formats/language";
import { describeProblem, type Problem } from "@/lib/formats/problem";
import { misalignmentOf } from "@/lib/formats/subtitles/align";
import { config } from "@/lib/platform/config";
import { db, transaction, type Transaction } from "@/lib/platform/database/client";
import type { Item, Project } from "@/lib/platform/database/generated/client";
import { toJson } from "@/lib/platform/database/json";
import { lockItem } from "../items";
import { protocolOf } from "../projects";
import { findItemByName, storedName } from "./clip-ids";
import { bytesWithinLimit, type IncomingFile } from "./limits";
import { chooseMainTrack } from "./main-track";
import { type ImportReport, inFile, refusal } from "./report";

export interface IncomingSubtitles extends IncomingFile, Reading {
  clip: string;
  /** Empty where the file's name gives none. */
  language: string;
  /** Where the file is timed to a longer video, the stretch of it that the clip is. */
  cut?: Cut;
}

/** From the original, so that it is known while the clip is still being converted. */
async function lengthOf({ originalHash, playableHash, cutStart, cutEnd }: Item): Promise<number | undefined> {
  const hash = playableHash ?? originalHash;
  const duration = hash === null ? null : (await db().media.findUniqueOrThrow({ where: { hash } })).duration;
  if (duration === null) return undefined;
  return playableHash ? duration : Math.min(duration, cutEnd ?? duration) - (cutStart ?? 0);
}

async function misalignment(item: Item, cues: readonly Cue[]): Promise<Problem[]> {
  const seconds = await lengthOf(item);
  const warning = seconds === undefined ? undefined : misalignmentOf(cues, seconds);
  return warning ? [warning] : [];
}

async function storeTrack(
  tx: Transaction,
  project: Project,
  { cues, ...track }: { itemId: string; language: string; fileName: string; cues: Cue[] },
): Promise<"unchanged" | "stored" | "stored, not shown"> {
  const { itemId, language } = track;
  const item = await lockItem(tx, itemId);
  const newestFirst = { version: "desc" } as const;
  // An annotator's fixes are versions too, but the file is compared with what was last imported.
  const imported = await tx.track.findFirst({
    where: { itemId, language, isFixed: false },
    orderBy: newestFirst,
  });
  if (imported && isDeepStrictEqual(imported.cues, cues)) return "unchanged";

  const { _max: highest } = await tx.track.aggregate({
    where: { itemId, language },
    _max: { version: true },
  });
  const version = (highest.version ?? 0) + 1;
  const { id } = await tx.track.create({ data: { ...track, version, cues: toJson(cues) } });
  const latest = await tx.track.findMany({
    where: { itemId },
    select: { id: true, language: true, fileName: true },
    orderBy: newestFirst,
    distinct: "language",
  });
  const trackId = chooseMainTrack(latest, protocolOf(project).settings.answerLanguage)?.id;
  if (item.begunAt && item.trackId) return trackId === id ? "stored, not shown" : "stored";
  await tx.item.update({ where: { id: itemId }, data: { trackId } });
  return "stored";
}

/** Adds a clip's track in one language, or a new version of it where the cues differ. Callers authorize. */
export async function storeSubtitles(project: Project, incoming: IncomingSubtitles): Promise<ImportReport> {
  const { fileName, clip } = incoming;
  const bytes = await bytesWithinLimit("subtitles", incoming);
  const language = incoming.language === "" ? "" : languageTagOf(incoming.language);
  if (language === undefined) {
    throw refusal("invalid", fileName, `"${incoming.language}" is not a language tag such as en or pt-BR.`);
  }
  const item = await findItemByName(db(), project.id, clip);
  if (!item)
    throw refusal("not_found", fileName, `The project has no clip "${clip}". Import its video first.`);

  const read = readTrack(bytes, incoming, config.limits);
  const error = read.problems.find((problem) => problem.severity === "error");
  if (error && read.cues.length === 0) throw refusal("invalid", fileName, describeProblem(error));
  const { cues, problems: ofCut } = cuesWithin(read.cues, incoming.cut);
  const problems = [...read.problems, ...ofCut];
  if (cues.length === 0) return { added: 0, unchanged: 0, problems: inFile(fileName, problems) };

  const track = { itemId: item.id, language, fileName: storedName(fileName), cues };
  const outcome = await transaction((tx) => storeTrack(tx, project, track));
  problems.push(...(await misalignment(item, cues)));
  if (outcome === "stored, not shown") {
    const message = `Stored, but "${item.key}" keeps its earlier subtitles: someone has begun the clip.`;
    problems.push({ severity: "warning", message });
  }
  const unchanged = Number(outcome === "unchanged");
  return { added: 1 - unchanged, unchanged, problems: inFile(fileName, problems) };
}
