import { Prisma, transaction, type Transaction } from "@/lib/platform/database/client";
import type { Assignment, Item } from "@/lib/platform/database/generated/client";
import { fromJson, toJson } from "@/lib/platform/database/json";
import { type Change, type Edit, type Outcome, type VerdictChange, withPerson } from "@/lib/protocols/edit";
import { type Field, fieldsOf, type FieldValue, type Person, type Values } from "@/lib/protocols/field";
import { storableText, valueSchema } from "@/lib/protocols/value";
import { sameVerdict, type Verdict, verdictFor } from "@/lib/protocols/verdict";
import type { Actor } from "@/lib/team/access";
import { freeEpisodeKeys, lockItem } from "../items";
import { protocolOf } from "../projects";
import { authorizeAssignment, episodesOf, leaseEnd, lockAssignment, verdictOfRow } from "./assignment";

interface Desk {
  tx: Transaction;
  assignment: Assignment;
  item: Item;
  fields: Field[];
}

const APPLIED: Outcome = { status: "applied" };
const NO_SUCH_EPISODE = refused("This clip has no such chain.");

function refused(message: string): Outcome {
  return { status: "refused", message };
}

async function findDraft({ tx, assignment, item }: Desk, episodeId: string): Promise<Values | undefined> {
  const episode = await tx.episode.findFirst({
    where: { id: episodeId, ...episodesOf(assignment.id, item) },
    include: { draft: true },
  });
  return episode ? fromJson<Values>(episode.draft?.values ?? {}) : undefined;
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

async function setVerdict(desk: Desk, version: string, change: VerdictChange): Promise<Outcome> {
  const field = desk.fields.find(({ key }) => key === change.field);
  if (!field) return refused(`This project has no field "${change.field}".`);
  const draft = await findDraft(desk, change.episodeId);
  if (!draft) return NO_SUCH_EPISODE;
  const verdict = checkVerdict(field, draft[field.key], change.verdict);
  if (typeof verdict === "string") return refused(verdict);

  const { tx } = desk;
  const annotation = { assignmentId: desk.assignment.id, episodeId: change.episodeId };
  const where = { assignmentId_episodeId_field: { ...annotation, field: field.key } };
  const stored = await tx.verdict.findUnique({ where });
  if (stored && stored.version !== change.basedOn && !sameVerdict(verdictOfRow(stored), verdict)) {
    return { status: "conflict", verdict: verdictOfRow(stored), version: stored.version };
  }
  const value = verdict && "value" in verdict ? toJson(verdict.value) : Prisma.DbNull;
  const data = { kind: verdict?.kind ?? null, value, version };
  await tx.annotation.createMany({ data: annotation, skipDuplicates: true });
  await tx.verdict.upsert({ where, create: { ...annotation, field: field.key, ...data }, update: data });
  return APPLIED;
}

async function addEpisode({ tx, assignment, item }: Desk, id: string): Promise<Outcome> {
  if ((await tx.episode.count({ where: { id } })) > 0)
    return refused("There is a chain with this id already.");
  const [key = id] = await freeEpisodeKeys(tx, item, 1);
  const position = await tx.episode.count({ where: { itemId: item.id, current: true } });
  await tx.episode.create({ data: { id, projectId: item.projectId, itemId: item.id, key, position } });
  await tx.annotation.create({ data: { assignmentId: assignment.id, episodeId: id } });
  return APPLIED;
}

async function rejectEpisode(desk: Desk, episodeId: string, rejection: string | null): Promise<Outcome> {
  if (!(await findDraft(desk, episodeId))) return NO_SUCH_EPISODE;
  const annotation = { assignmentId: desk.assignment.id, episodeId };
  await desk.tx.annotation.upsert({
    where: { assignmentId_episodeId: annotation },
    create: { ...annotation, rejection },
    update: { rejection },
  });
  return APPLIED;
}

async function changeAssignment(desk: Desk, data: Prisma.AssignmentUpdateInput): Promise<Outcome> {
  desk.assignment = await desk.tx.assignment.update({ where: { id: desk.assignment.id }, data });
  return APPLIED;
}

async function apply(desk: Desk, { id, change }: Edit): Promise<Outcome> {
  if (desk.assignment.state === "submitted") return refused("This clip has been submitted already.");
  switch (change.type) {
    case "verdict":
      return setVerdict(desk, id, change);
    case "addEpisode":
      return addEpisode(desk, change.episodeId);
    case "rejectEpisode":
      return rejectEpisode(desk, change.episodeId, change.reason);
    case "addPerson": {
      const people = withPerson(fromJson<Person[]>(desk.assignment.people), change.label);
      return changeAssignment(desk, { people: toJson(people) });
    }
    case "unsuitable":
      return changeAssignment(desk, { unsuitable: change.reason });
  }
}

/** The log keeps a refused value too, which no schema has cleaned. */
function loggable(change: Change): Prisma.InputJsonValue {
  const text = JSON.stringify(change, (_key, value: unknown) =>
    typeof value === "string" ? storableText(value) : value,
  );
  return JSON.parse(text) as Prisma.InputJsonValue;
}

/** Applies edits in order, in one transaction. Each is logged with its outcome, a refusal or a conflict too. */
export async function saveEdits(
  actor: Actor,
  assignmentId: string,
  edits: readonly Edit[],
): Promise<Outcome[]> {
  const { item, project } = await authorizeAssignment(actor, assignmentId);
  const { protocol, settings } = protocolOf(project);
  const fields = fieldsOf(protocol.form(settings));

  return transaction(async (tx) => {
    // Locks are always taken in this order: item, slot, assignment.
    if (edits.some((edit) => edit.change.type === "addEpisode")) await lockItem(tx, item.id);
    await tx.slot.updateMany({
      where: { assignmentId, freeAt: { not: null } },
      data: { freeAt: leaseEnd() },
    });
    const desk: Desk = { tx, assignment: await lockAssignment(tx, assignmentId), item, fields };

    const logged = await tx.edit.findMany({
      where: { assignmentId, id: { in: edits.map((edit) => edit.id) } },
    });
    const known = new Map(logged.map((edit) => [edit.id, fromJson<Outcome>(edit.outcome)]));
    const outcomes: Outcome[] = [];
    for (const edit of edits) {
      let outcome = known.get(edit.id);
      if (!outcome) {
        outcome = await apply(desk, edit);
        known.set(edit.id, outcome);
        await tx.edit.create({
          data: { assignmentId, id: edit.id, change: loggable(edit.change), outcome: toJson(outcome) },
        });
      }
      outcomes.push(outcome);
    }
    return outcomes;
  });
}
