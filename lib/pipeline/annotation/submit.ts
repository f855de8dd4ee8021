import { transaction } from "@/lib/platform/database/client";
import { ExpectedError } from "@/lib/platform/errors";
import { type Answers, versionsIn, withMerges } from "@/lib/protocols/answers";
import type { Outcome } from "@/lib/protocols/edit";
import { type Obstacle, obstaclesTo } from "@/lib/protocols/readiness";
import { fieldsOnOrOff } from "@/lib/protocols/variant/reading";
import { judgedValues } from "@/lib/protocols/verdict";
import type { Actor } from "@/lib/team/access";
import { lockItem } from "../items";
import { procedureOf } from "../procedure";
import { protocolOf } from "../projects";
import { hasSighted } from "../sightings";
import { authorizeAssignment, isHandedIn, loadAnswers, loadEditIds, lockAssignment } from "./assignment";
import { APPLIED, type Desk, openDesk, refused } from "./desk";
import { takeUp } from "./slots";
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
async function handIn(desk: Desk, given: Answers): Promise<Obstacle[]> {
  const { tx, assignment } = desk;
  if (isHandedIn(assignment)) return [];
  const { protocol, settings } = protocolOf(desk.project);
  const isStudied = !protocol.procedure.isAdjudicated && assignment.kind !== "own";
  if (isStudied && (await hasSighted(tx, assignment.itemId, assignment.userId))) return [NOT_BLIND];
  const fields = fieldsOnOrOff(protocol, settings);
  const { playable, ...item } = await tx.item.findUniqueOrThrow({
    where: { id: assignment.itemId },
    include: { playable: true },
  });
  const { annotations, ...answers } = withMerges(given, fields);
  const context = { settings, duration: playable?.duration ?? undefined, roster: answers.roster };
  const obstacles = obstaclesTo({ annotations, ...answers }, protocol, context);
  if (obstacles.length > 0) return obstacles;

  const episodes = annotations.map((annotation) => {
    const { id, rejection, verdicts, evidence } = annotation;
    return { id, rejection, verdicts, evidence, values: judgedValues(fields, annotation) };
  });
  await takeIn(desk, item, { ...answers, episodes });
  return [];
}

function messageOf(obstacles: readonly Obstacle[]): string {
  return obstacles.map(({ message }) => message).join("\n");
}

/** The browser's way: it comes behind the edits in the outbox, and hands in only what the person saw. */
export async function submitAsSeen(desk: Desk, seenEditIds: readonly string[]): Promise<Outcome> {
  const { tx, assignment } = desk;
  const answers = await loadAnswers(tx, desk.project, assignment);
  const seen = new Set(seenEditIds);
  const stored = [...versionsIn(answers), ...(await loadEditIds(tx, assignment.id))];
  if (stored.length !== seen.size || !stored.every((id) => seen.has(id))) {
    return refused(
      isHandedIn(assignment)
        ? "It had been submitted already, with other answers."
        : "What is saved differs from what you saw, perhaps through another tab.",
    );
  }
  if (assignment.state === "skipped" || assignment.state === "expired") {
    await takeUp(tx, await lockItem(tx, assignment.itemId), assignment.id);
    desk.assignment = await lockAssignment(tx, assignment.id);
  }
  const obstacles = await handIn(desk, answers);
  if (obstacles.length > 0) return refused(messageOf(obstacles));
  return wasOvertaken(desk) ? { status: "applied", overtaken: true } : APPLIED;
}

/** Hands in whatever is saved. Submitting again changes nothing. */
export async function submit(actor: Actor, assignmentId: string): Promise<SubmitResult> {
  const { item, project } = await authorizeAssignment(actor, assignmentId);
  return transaction(async (tx) => {
    await takeUp(tx, await lockItem(tx, item.id), assignmentId);
    const desk = await openDesk(tx, project, assignmentId);
    const obstacles = await handIn(desk, await loadAnswers(tx, project, desk.assignment));
    if (obstacles.length > 0) throw new ExpectedError("unfinished", messageOf(obstacles), { obstacles });
    return { overtaken: wasOvertaken(desk) };
  });
}
