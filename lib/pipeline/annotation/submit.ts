import { transaction } from "@/lib/platform/database/client";
import { ExpectedError } from "@/lib/platform/errors";
import { versionsIn, withMerges } from "@/lib/protocols/answers";
import type { Outcome } from "@/lib/protocols/edit";
import { type Obstacle, obstaclesTo } from "@/lib/protocols/readiness";
import { fieldsOnOrOff } from "@/lib/protocols/variant/reading";
import { judgedValues } from "@/lib/protocols/verdict";
import type { Actor } from "@/lib/team/access";
import { lockItem } from "../items";
import { procedureOf } from "../procedure";
import { protocolOf } from "../projects";
import { hasSighted } from "../sightings";
import { isHandedIn, lockAssignment } from "./assignment";
import { APPLIED, type Desk, type LockedDesk, openDesk, refused, storeDesk } from "./desk";
import { takeUp } from "./slots";
import { loadOwnWork } from "./stored-work";
import { takeIn } from "./take-in";

export interface SubmitResult {
  /** True where someone else's work on the clip came first: the answers are kept, as an opinion. */
  overtaken: boolean;
}

const NOT_BLIND: Obstacle = {
  episodeId: null,
  field: null,
  message: "You have seen what raters must not since you began it, so these answers cannot count.",
};

/** A study keeps every record, whenever it came. */
function wasOvertaken({ project, assignment }: Desk): boolean {
  return assignment.kind === "measure_only" && procedureOf(project).isAdjudicated;
}

/** Hands the answers in, unless something is unfinished. Needs the item's lock. */
async function handIn(desk: LockedDesk): Promise<Obstacle[]> {
  const { tx, assignment } = desk;
  if (isHandedIn(assignment)) return [];
  const { protocol, settings } = protocolOf(desk.project);
  const isStudied = !protocol.procedure.isAdjudicated && assignment.kind !== "own";
  if (isStudied && (await hasSighted(tx, assignment.itemId, assignment.userId))) return [NOT_BLIND];
  const fields = fieldsOnOrOff(protocol, settings);
  const { annotations, ...answers } = withMerges(desk.answers, fields);
  const context = { settings, duration: desk.duration ?? undefined, roster: answers.roster };
  const obstacles = obstaclesTo({ annotations, ...answers }, protocol, context);
  if (obstacles.length > 0) return obstacles;

  const episodes = annotations.map((annotation) => {
    const { id, rejection, verdicts, evidence } = annotation;
    return { id, rejection, verdicts, evidence, values: judgedValues(fields, annotation) };
  });
  // A study's flags are worked out from the log.
  if (!protocol.procedure.isAdjudicated) await storeDesk(tx, desk);
  desk.assignment = await takeIn(desk, { ...answers, episodes });
  return [];
}

function messageOf(obstacles: readonly Obstacle[]): string {
  return obstacles.map(({ message }) => message).join("\n");
}

/** The browser's way: it comes behind the edits in the outbox, and hands in only what the person saw. */
export async function submitAsSeen(desk: LockedDesk, seenEditIds: readonly string[]): Promise<Outcome> {
  const { tx, assignment } = desk;
  const seen = new Set(seenEditIds);
  const stored = [...versionsIn(desk.answers), ...desk.editIds];
  if (stored.length !== seen.size || !stored.every((id) => seen.has(id))) {
    return refused(
      isHandedIn(assignment)
        ? "It had been submitted already, with other answers."
        : "What is saved differs from what you saw, perhaps through another tab.",
    );
  }
  if (assignment.state === "skipped" || assignment.state === "expired") {
    await takeUp(tx, desk.item, assignment.id);
    desk.assignment = await tx.assignment.findUniqueOrThrow({ where: { id: assignment.id } });
  }
  const obstacles = await handIn(desk);
  if (obstacles.length > 0) return refused(messageOf(obstacles));
  return wasOvertaken(desk) ? { status: "applied", overtaken: true } : APPLIED;
}

/** Hands in whatever is saved. Submitting again changes nothing. */
export async function submit(actor: Actor, assignmentId: string): Promise<SubmitResult> {
  const { item } = await loadOwnWork(actor, assignmentId);
  return transaction(async (tx) => {
    await takeUp(tx, await lockItem(tx, item.id), assignmentId);
    await lockAssignment(tx, assignmentId);
    const desk = { ...openDesk(await loadOwnWork(actor, assignmentId, {}, tx)), tx };
    const obstacles = await handIn(desk);
    if (obstacles.length > 0) throw new ExpectedError("unfinished", messageOf(obstacles), { obstacles });
    return { overtaken: wasOvertaken(desk) };
  });
}
