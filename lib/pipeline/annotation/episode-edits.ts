import { Prisma } from "@/lib/platform/database/client";
import { fromJson, toJson } from "@/lib/platform/database/json";
import { withEvidence } from "@/lib/protocols/answers";
import type { ChangeOf, Outcome } from "@/lib/protocols/edit";
import type { Field, FieldValue, Stage, Values } from "@/lib/protocols/field";
import { completeStages, stageIndexOf } from "@/lib/protocols/steps";
import { valueSchema } from "@/lib/protocols/value-schema";
import { fieldsOnOrOff } from "@/lib/protocols/variant/reading";
import { type Annotation, sameVerdict, type Verdict, verdictFor } from "@/lib/protocols/verdict";
import { freeEpisodeKeys } from "../items";
import { protocolOf } from "../projects";
import { checksOf } from "../study/attention";
import { loadAnswers, verdictOfRow } from "./assignment";
import { APPLIED, type Desk, refused } from "./desk";
import { episodesOf, shownDraft } from "./shown-drafts";

type EpisodeChange = ChangeOf<"verdict" | "evidence" | "rejectEpisode" | "activity">;

const MAX_EVIDENCE = 100;

function keyOf(
  { assignment }: Desk,
  { episodeId }: EpisodeChange,
): { assignmentId: string; episodeId: string } {
  return { assignmentId: assignment.id, episodeId };
}

/** The kind follows from the value and the draft, whatever the sender called it. A string says what is wrong. */
function checkVerdict(
  field: Field,
  drafted: FieldValue | undefined,
  sent: Verdict | null,
): Verdict | null | string {
  if (!sent) return null;
  if (!("value" in sent))
    return drafted === undefined ? `${field.label} has no draft to be ${sent.kind}.` : sent;
  const value = valueSchema(field).safeParse(sent.value);
  if (value.success) return verdictFor(drafted, value.data);
  return `${field.label}: ${value.error.issues.map((issue) => issue.message).join(" ")}`;
}

async function setVerdict(
  desk: Desk,
  version: string,
  change: ChangeOf<"verdict">,
  field: Field,
  draft: Values,
): Promise<Outcome> {
  if (change.together && !desk.project.acceptTogether)
    return refused("In this project, each field is accepted on its own.");
  const verdict = checkVerdict(field, draft[field.key], change.verdict);
  if (typeof verdict === "string") return refused(verdict);

  const key = { ...keyOf(desk, change), field: field.key };
  const where = { assignmentId_episodeId_field: key };
  const stored = await desk.tx.verdict.findUnique({ where });
  if (
    stored &&
    stored.version !== change.basedOn &&
    !sameVerdict(verdictOfRow(desk.project, stored), verdict)
  ) {
    return { status: "conflict", verdict: verdictOfRow(desk.project, stored), version: stored.version };
  }
  const value = verdict && "value" in verdict ? toJson(verdict.value) : Prisma.DbNull;
  const data = { kind: verdict?.kind ?? null, value, version };
  await desk.tx.verdict.upsert({ where, create: { ...key, ...data }, update: data });
  return APPLIED;
}

async function updateAnnotation(
  desk: Desk,
  change: EpisodeChange,
  data: Prisma.AnnotationUpdateManyMutationInput,
): Promise<Outcome> {
  await desk.tx.annotation.updateMany({ where: keyOf(desk, change), data });
  return APPLIED;
}

async function cite(desk: Desk, change: ChangeOf<"evidence">): Promise<Outcome> {
  const annotation = await desk.tx.annotation.findFirstOrThrow({ where: keyOf(desk, change) });
  const evidence = withEvidence(fromJson<Annotation["evidence"]>(annotation.evidence), change);
  if ((evidence[change.field]?.length ?? 0) > MAX_EVIDENCE)
    return refused(`A field cites ${MAX_EVIDENCE} stretches at most.`);
  return updateAnnotation(desk, change, { evidence: toJson(evidence) });
}

/** Gives the assignment its annotation of an episode, and returns the draft. Undefined where it has no such episode. */
async function openEpisode(desk: Desk, change: EpisodeChange): Promise<Values | undefined> {
  const episode = await desk.tx.episode.findFirst({
    where: { id: change.episodeId, ...episodesOf(desk.assignment) },
    select: { id: true, draft: { select: { values: true } } },
  });
  if (!episode) return undefined;
  await desk.tx.annotation.createMany({ data: keyOf(desk, change), skipDuplicates: true });
  return shownDraft(desk.project, desk.assignment, episode) ?? {};
}

/** The first stage before this field's that is not complete. */
async function stageBefore(desk: Desk, change: ChangeOf<"verdict" | "evidence">): Promise<Stage | undefined> {
  const { protocol, settings } = protocolOf(desk.project);
  const form = protocol.form(settings);
  const index = stageIndexOf(form, change.field);
  if (index === 0) return undefined;
  const { annotations } = await loadAnswers(desk.tx, desk.project, desk.assignment);
  const annotation = annotations.find(({ id }) => id === change.episodeId);
  const complete = annotation ? completeStages(protocol, annotation, { settings }) : 0;
  return complete < index ? form[complete] : undefined;
}

export async function editEpisode(desk: Desk, editId: string, change: EpisodeChange): Promise<Outcome> {
  const draft = desk.drafts.get(change.episodeId) ?? (await openEpisode(desk, change));
  if (!draft) return refused("This clip has no such chain.");
  desk.drafts.set(change.episodeId, draft);

  if (change.type === "rejectEpisode") return updateAnnotation(desk, change, { rejection: change.reason });
  if (change.type === "activity") {
    return updateAnnotation(desk, change, {
      activeMs: { increment: change.activeMs },
      anchorPlayed: change.anchorPlayed || undefined,
    });
  }
  const check = checksOf(desk.project, desk.assignment).find(({ field }) => field.key === change.field);
  if (check && change.type === "verdict") return setVerdict(desk, editId, change, check.field, draft);
  const { protocol, settings } = protocolOf(desk.project);
  // An edit may have been made before its field was switched off. It is kept, for when the field is on again.
  const field = fieldsOnOrOff(protocol, settings).find(({ key }) => key === change.field);
  if (!field) return refused(`This project has no field "${change.field}".`);
  const isGiven = change.type === "evidence" ? change.cited : change.verdict !== null;
  const waiting = isGiven && protocol.procedure.isInSteps ? await stageBefore(desk, change) : undefined;
  if (waiting) return refused(`${waiting.title ?? "The first step"} comes first, and is not complete yet.`);
  if (change.type === "evidence") return cite(desk, change);
  return setVerdict(desk, editId, change, field, draft);
}

/** Call it under the item's lock, which keeps the new key free. */
export async function addEpisode({ tx, assignment }: Desk, id: string): Promise<Outcome> {
  if ((await tx.episode.count({ where: { id } })) > 0)
    return refused("There is a chain with this id already.");
  const item = await tx.item.findUniqueOrThrow({ where: { id: assignment.itemId } });
  const [key = id] = await freeEpisodeKeys(tx, item, 1);
  const position = await tx.episode.count({ where: { itemId: item.id } });
  await tx.episode.create({ data: { id, projectId: item.projectId, itemId: item.id, key, position } });
  await tx.annotation.create({ data: { assignmentId: assignment.id, episodeId: id } });
  return APPLIED;
}
