import { randomUUID } from "node:crypto";
import { type AssignmentView, getAssignment } from "@/lib/pipeline/annotation/assignment";
import { claimNext } from "@/lib/pipeline/annotation/claim";
import { saveEdits } from "@/lib/pipeline/annotation/save-edits";
import { submit } from "@/lib/pipeline/annotation/submit";
import type { Workflow } from "@/lib/pipeline/assignment/workflow";
import { storeDrafts } from "@/lib/pipeline/drafting/store-drafts";
import { createProject } from "@/lib/pipeline/projects";
import { decidePair } from "@/lib/pipeline/qa/decide";
import { exportPairs } from "@/lib/pipeline/release/export-pairs";
import { db, transaction } from "@/lib/platform/database/client";
import { versionsIn } from "@/lib/protocols/answers";
import type { Change, Outcome } from "@/lib/protocols/edit";
import type { Values } from "@/lib/protocols/field";
import type { Verdict } from "@/lib/protocols/verdict";
import { type Actor, OPERATOR } from "@/lib/team/access";
import { FULL_CHAIN, NOOR, TEACHER } from "./chains";

const VIDEO = { hash: "0".repeat(64), bytes: 1, contentType: "video/mp4", duration: 90 };

/** For a test that only needs some chain verified: each verdict costs several queries. */
export const SMALL_CHAIN: Values = {
  subject: NOOR,
  anchor: { start: 61.7, end: 65.2 },
  coarse_category: ["Anger"],
};

export function personIn(projectId: string, role: "annotator" | "lead"): Promise<Actor> {
  const memberships = { create: { projectId, role } };
  return db().user.create({
    data: { email: `${randomUUID()}@example.org`, name: role, passwordHash: "", memberships },
  });
}

/** A project whose clips have these drafts; null leaves a clip undrafted. No video is stored. */
export async function newStudy(
  clips: Record<string, Values[] | null> = { recital: [FULL_CHAIN] },
  workflow: Partial<Workflow> = {},
) {
  const { id: projectId } = await createProject(OPERATOR, { name: randomUUID() });
  await db().project.update({
    where: { id: projectId },
    data: { workflow: { validateOwn: true, ...workflow } },
  });
  await db().media.createMany({ data: VIDEO, skipDuplicates: true });
  const roster = [NOOR, TEACHER].map((label) => ({ id: label, label }));
  const itemIds: string[] = [];
  for (const [key, drafts] of Object.entries(clips)) {
    const { id } = await db().item.create({
      data: { projectId, key, state: "ready", playableHash: VIDEO.hash },
    });
    itemIds.push(id);
    if (!drafts) continue;
    const episodes = drafts.map((values) => ({ values }));
    await transaction((tx) => storeDrafts(tx, id, { source: "file", author: "test", roster, episodes }));
  }
  return {
    projectId,
    itemIds,
    lead: await personIn(projectId, "lead"),
    annotator: await personIn(projectId, "annotator"),
  };
}

export async function claim(actor: Actor, projectId: string): Promise<AssignmentView> {
  const claimed = await claimNext(actor, projectId);
  if (!claimed.assignment) throw new Error(`The queue is empty: ${claimed.why}`);
  return claimed.assignment;
}

export function send(actor: Actor, { id }: { id: string }, ...changes: Change[]): Promise<Outcome[]> {
  return saveEdits(
    actor,
    id,
    changes.map((change) => ({ id: randomUUID(), change })),
  );
}

/** On the version that `assignment` shows. */
export function verdictOn(
  assignment: AssignmentView,
  field: string,
  verdict: Verdict | null,
  chain = 0,
): Change {
  const { id, versions } = assignment.answers.annotations[chain];
  return { type: "verdict", episodeId: id, field, verdict, basedOn: versions[field] ?? null };
}

/** Accepts every drafted field but those that are given another verdict. */
export function acceptances(
  assignment: AssignmentView,
  except: Record<string, Verdict | null> = {},
): Change[] {
  return assignment.answers.annotations.flatMap(({ draft }, chain) =>
    Object.keys({ ...draft, ...except }).map((field) =>
      verdictOn(assignment, field, field in except ? except[field] : { kind: "accepted" }, chain),
    ),
  );
}

/** The submission of a tab that shows `assignment`. */
export function submissionOf({ answers, editIds }: AssignmentView): Change {
  return { type: "submit", basedOn: [...versionsIn(answers), ...editIds] };
}

/** Saves these, and submits as the workbench does. */
export async function handIn(actor: Actor, { id }: { id: string }, ...changes: Change[]): Promise<Outcome> {
  await send(actor, { id }, ...changes);
  const [outcome] = await send(actor, { id }, submissionOf(await getAssignment(actor, id)));
  return outcome;
}

export async function verifyNext(
  actor: Actor,
  projectId: string,
  except: Record<string, Verdict | null> = {},
) {
  const assignment = await claim(actor, projectId);
  await send(actor, assignment, ...acceptances(assignment, except));
  await submit(actor, assignment.id);
  return assignment;
}

export function pairsOf(projectId: string) {
  return db().qaPair.findMany({ where: { projectId }, orderBy: { sortKey: "asc" } });
}

export async function approveAll(actor: Actor, projectId: string): Promise<void> {
  for (const { id, hash, state } of await pairsOf(projectId)) {
    if (state === "pending") await decidePair(actor, id, { hash, state: "approved" });
  }
}

export async function exported(projectId: string) {
  const { note, chunks } = await exportPairs(OPERATOR, projectId);
  let text = "";
  for await (const chunk of chunks) text += chunk;
  return {
    note,
    text,
    lines: text
      .split("\n")
      .filter(Boolean)
      .map((line) => JSON.parse(line)),
  };
}
