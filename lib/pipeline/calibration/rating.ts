import { z } from "zod";
import { db } from "@/lib/platform/database/client";
import { ExpectedError } from "@/lib/platform/errors";
import { wholeNumber } from "@/lib/platform/models/limits";
import { diagnosticsOf } from "@/lib/protocols/diagnostics";
import type { JsonObject } from "@/lib/protocols/protocol";
import { scoringOf } from "@/lib/protocols/scoring";
import { type Actor, authorize } from "@/lib/team/access";
import { type ClipPlace, clipsAwaiting, noteClipSighting } from "../baseline/seen-clips";
import { readLines } from "../evaluation/benchmarks";
import { protocolOf } from "../projects";

export const TOP_RATING = 4;

export const personsRatingSchema = z.object({ rating: wholeNumber(0, TOP_RATING) });

/** What the judge was given, and no more: neither its rating nor whose answer this is. */
export interface TextToCompare {
  id: string;
  label: string;
  meaning: string;
  known: JsonObject;
  reference: string;
  answer: string;
  /** What each rating means, from 0. */
  scale: readonly string[];
}

export interface RatingTurn {
  text: TextToCompare | null;
  /** This one included. */
  left: number;
}

/** The least rated first, so that the sample is covered before any text gets a second opinion. */
async function textsFor(projectId: string, userId: string): Promise<(ClipPlace & { id: string })[]> {
  const texts = await db().calibrationText.findMany({
    where: { calibration: { projectId, closedAt: null }, ratings: { none: { userId } } },
    orderBy: [{ ratings: { _count: "asc" } }, { calibrationId: "asc" }, { position: "asc" }],
    select: { id: true, clipKey: true, itemId: true },
  });
  if (texts.length === 0) return [];
  const isAwaiting = await clipsAwaiting(projectId, userId);
  return texts.filter((text) => !isAwaiting(text));
}

export async function countTextsFor(actor: Actor, projectId: string): Promise<number> {
  await authorize(actor, projectId, "annotate");
  return (await textsFor(projectId, actor.id)).length;
}

export async function takeText(actor: Actor, projectId: string): Promise<RatingTurn> {
  const { project } = await authorize(actor, projectId, "annotate");
  const queue = await textsFor(projectId, actor.id);
  const [next] = queue;
  if (!next) return { text: null, left: 0 };
  await noteClipSighting({ projectId, userId: actor.id }, next);

  const { id, lineId, field, reference, answer, calibration } = await db().calibrationText.findUniqueOrThrow({
    where: { id: next.id },
    include: { calibration: true },
  });
  const [line] = await readLines(calibration.benchmarkId, { id: lineId });
  const { protocol } = protocolOf(project);
  const diagnostics = diagnosticsOf(protocol);
  const text = {
    id,
    label: scoringOf(protocol).fields.find(({ key }) => key === field)?.label ?? field,
    meaning: diagnostics.meaningOf(field),
    known: line?.known ?? {},
    reference,
    answer,
    scale: diagnostics.ratingScale,
  };
  return { text, left: queue.length };
}

/** A person's later rating of a text replaces their earlier one. */
export async function rateText(
  actor: Actor,
  projectId: string,
  textId: string,
  rating: number,
): Promise<void> {
  await authorize(actor, projectId, "annotate");
  const calibration = await db().calibration.findFirst({
    where: { projectId, texts: { some: { id: textId } } },
  });
  if (!calibration) throw new ExpectedError("not_found", "This project has no such text to rate.");
  if (calibration.closedAt)
    throw new ExpectedError("conflict", "A lead has closed this sample, so it takes no more ratings.");
  const key = { textId, userId: actor.id };
  await db().calibrationRating.upsert({
    where: { textId_userId: key },
    create: { ...key, rating },
    update: { rating },
  });
}
