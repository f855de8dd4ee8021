import { capitalized } from "@/lib/formats/count";
import { db, type Prisma, type Transaction } from "@/lib/platform/database/client";
import type {
  Assignment,
  Item,
  Project,
  Verdict as VerdictRow,
} from "@/lib/platform/database/generated/client";
import { fromJson } from "@/lib/platform/database/json";
import { ExpectedError } from "@/lib/platform/errors";
import type { Answers } from "@/lib/protocols/answers";
import type { AttentionCheck } from "@/lib/protocols/care/attention";
import type { FieldValue, Person } from "@/lib/protocols/field";
import type { Fact, JsonObject, Protocol, ProtocolSettings } from "@/lib/protocols/protocol";
import type { TrackFixes } from "@/lib/protocols/track-fixes";
import { currentValue } from "@/lib/protocols/variant/reading";
import type { Annotation, Verdict } from "@/lib/protocols/verdict";
import { type Actor, authorize } from "@/lib/team/access";
import { chooseTracks, type ClipView } from "../clip";
import { type DraftReasoning, loadReasoning } from "../draft-reasoning";
import { protocolOf } from "../projects";
import { commentsOn, type CommentView } from "../review/comments";
import { shownChecks } from "../study/attention";
import { storedFields } from "../variant/stored";
import { episodesOf, shownDraft, shownDrafter } from "./shown-drafts";
import { type ShownItem, showItem } from "./shown-item";

/** A clip that sees no edit for this long can go to someone else. */
const LEASE_MINUTES = 60;

export function leaseEnd(): Date {
  return new Date(Date.now() + LEASE_MINUTES * 60_000);
}

export function isHandedIn({ state }: Pick<Assignment, "state">): boolean {
  return state === "submitted" || state === "sent_back";
}

export type ShownKind = Exclude<Assignment["kind"], "check" | "amendment">;

/** A check passes for ordinary work. */
export function shownKind(kind: Assignment["kind"]): ShownKind {
  if (kind === "amendment") return "revision";
  return kind === "check" ? "normal" : kind;
}

/** All that the workbench shows. */
export interface AssignmentView<Shown extends ShownItem = ClipView> {
  id: string;
  kind: ShownKind;
  state: Assignment["state"];
  /** Whether the drafts hold only whose episode each is, and when. */
  blind: boolean;
  /** Set on work that a lead sent back. */
  sentBack: { note: string; comments: CommentView[] } | null;
  protocol: string;
  settings: ProtocolSettings;
  clip: Shown;
  /** What the protocol lets a rater know of the item. */
  brief: Fact[];
  /** To be asked among the form's scales. */
  attentionChecks: AttentionCheck[];
  /** Who or what wrote the drafts. */
  drafter: { name: string; heardSound: boolean | null } | null;
  /** Null where the drafts cite nothing, and for a blind annotator. */
  reasoning: DraftReasoning | null;
  answers: Answers;
  /** The edits in `answers` other than verdicts. A submission names them, beside the fields' versions. */
  editIds: string[];
  /** Of the project's clips that are open to annotators. */
  progress: { done: number; total: number };
}

export type AnyAssignment = AssignmentView<ShownItem>;

/** An assignment is its holder's alone: not even a lead reads or edits it through here. */
export async function authorizeAssignment(
  actor: Actor,
  assignmentId: string,
): Promise<{ assignment: Assignment; item: Item; project: Project }> {
  const found = await db().assignment.findFirst({
    where: { id: assignmentId, userId: actor.id },
    include: { item: true },
  });
  if (!found) throw new ExpectedError("not_found", "You have no such assignment.");
  const { item, ...assignment } = found;
  const project =
    actor.onlyAssignment === assignmentId
      ? await db().project.findUniqueOrThrow({ where: { id: item.projectId } })
      : (await authorize(actor, item.projectId, "annotate")).project;
  return { assignment, item, project };
}

export async function lockAssignment(tx: Transaction, id: string): Promise<Assignment> {
  await tx.$executeRaw`SELECT 1 FROM "Assignment" WHERE id = ${id} FOR NO KEY UPDATE`;
  return tx.assignment.findUniqueOrThrow({ where: { id } });
}

export function verdictOfRow(project: Project, { field, kind, value }: VerdictRow): Verdict | null {
  if (kind === null) return null;
  if (kind === "accepted" || kind === "rejected") return { kind };
  return { kind, value: currentValue(storedFields(project), field, fromJson<FieldValue>(value)) };
}

/** A new turn at an item, on its drafts, subtitles and guidelines as they are now. */
export async function createAssignment(
  tx: Transaction,
  item: Item,
  data: Omit<Prisma.AssignmentUncheckedCreateInput, "itemId">,
): Promise<Assignment> {
  const trackIds = await chooseTracks(tx, item);
  const guidelines = await tx.guidelines.aggregate({
    where: { projectId: item.projectId },
    _max: { version: true },
  });
  const given = {
    itemId: item.id,
    draftRunId: item.draftRunId,
    trackIds,
    guidelinesVersion: guidelines._max.version,
  };
  return tx.assignment.create({ data: { ...given, ...data } });
}

export async function loadRoster(
  tx: Transaction,
  { roster, itemId, draftRunId }: Assignment,
): Promise<Person[]> {
  if (roster !== null || draftRunId === null) return fromJson<Person[]>(roster ?? []);
  const drafted = await tx.roster.findFirstOrThrow({
    where: { itemId, draftRuns: { some: { id: draftRunId } } },
  });
  return fromJson<Person[]>(drafted.people);
}

export async function loadAnswers(
  tx: Transaction,
  project: Project,
  assignment: Assignment,
): Promise<Answers> {
  const episodes = await tx.episode.findMany({
    where: episodesOf(assignment),
    orderBy: { position: "asc" },
    include: { draft: true },
  });
  const mine = await tx.annotation.findMany({
    where: { assignmentId: assignment.id },
    include: { verdicts: true },
  });

  const annotations = episodes.map(({ id, key, draft }): Annotation => {
    const work = mine.find((annotation) => annotation.episodeId === id);
    const verdicts = work?.verdicts ?? [];
    return {
      id,
      key,
      draft: shownDraft(project, assignment, { id, draft }),
      verdicts: Object.fromEntries(
        verdicts.map((row) => [row.field, verdictOfRow(project, row) ?? undefined]),
      ),
      versions: Object.fromEntries(verdicts.map((row) => [row.field, row.version])),
      evidence: fromJson<Annotation["evidence"]>(work?.evidence ?? {}),
      rejection: work?.rejection ?? null,
      anchorPlayed: work?.anchorPlayed ?? false,
    };
  });
  return {
    annotations,
    roster: await loadRoster(tx, assignment),
    trackFixes: fromJson<TrackFixes[]>(assignment.trackFixes),
    unsuitable: assignment.unsuitable,
  };
}

export async function loadEditIds(tx: Transaction, assignmentId: string): Promise<string[]> {
  const edits = await tx.$queryRaw<{ id: string }[]>`
    SELECT id FROM "Edit"
    WHERE "assignmentId" = ${assignmentId} AND outcome->>'status' = 'applied'
      AND change->>'type' NOT IN ('verdict', 'activity', 'skip', 'submit')
    ORDER BY sequence`;
  return edits.map(({ id }) => id);
}

/** An imported item's id can be its author's, and the project's progress is the team's business. */
function asForParticipant(view: AnyAssignment, { nouns }: Protocol): AnyAssignment {
  return { ...view, clip: { ...view.clip, key: capitalized(nouns.item) }, progress: { done: 0, total: 1 } };
}

export async function getAssignment(actor: Actor, assignmentId: string): Promise<AnyAssignment> {
  // Before the answers are read, so that it never names an edit that they lack.
  const editIds = await loadEditIds(db(), assignmentId);
  const { assignment, item, project } = await authorizeAssignment(actor, assignmentId);
  const { protocol, settings } = protocolOf(project);
  const drafter = await shownDrafter(assignment);
  const slots = await db().slot.count({
    where: { projectId: project.id },
    select: { _all: true, freeAt: true },
  });
  const view: AnyAssignment = {
    id: assignment.id,
    kind: shownKind(assignment.kind),
    state: assignment.state,
    blind: assignment.blind,
    sentBack:
      assignment.leadsNote === null
        ? null
        : { note: assignment.leadsNote, comments: await commentsOn(item.id) },
    protocol: project.protocol,
    settings,
    clip: await showItem(project, item, assignment.trackIds),
    brief: protocol.brief(fromJson<JsonObject>(item.metadata), settings),
    attentionChecks: shownChecks(project, assignment),
    drafter: drafter && { name: drafter.name, heardSound: drafter.heardSound },
    reasoning: assignment.blind ? null : await loadReasoning(db(), assignment.draftRunId),
    editIds,
    answers: await loadAnswers(db(), project, assignment),
    progress: { done: slots._all - slots.freeAt, total: slots._all },
  };
  return actor.onlyAssignment === undefined ? view : asForParticipant(view, protocol);
}
