import { randomBytes, randomUUID } from "node:crypto";
import { getAssignment } from "@/lib/pipeline/annotation/assignment";
import { join, type Visitor } from "@/lib/pipeline/participants/arrival";
import type { NewLink } from "@/lib/pipeline/participants/link-input";
import { createLink } from "@/lib/pipeline/participants/links";
import { holderAmong, requireParticipant } from "@/lib/pipeline/participants/passes";
import { advance } from "@/lib/pipeline/participants/steps";
import { approveText } from "@/lib/pipeline/participants/writing";
import { createProject } from "@/lib/pipeline/projects";
import { db } from "@/lib/platform/database/client";
import { type Field, fieldsOf } from "@/lib/protocols/field";
import { protocolById } from "@/lib/protocols/registry";
import { OPERATOR } from "@/lib/team/access";
import { handIn, personIn, verdictOn } from "./study";

export async function newTextStudy(observers = 2) {
  const { id: projectId } = await createProject(OPERATOR, { name: randomUUID(), protocol: "appraisal" });
  await db().project.update({ where: { id: projectId }, data: { workflow: { annotators: observers } } });
  return { projectId, lead: await personIn(projectId, "lead") };
}

export async function newLink(projectId: string, terms: Partial<NewLink> = {}) {
  const usual = { name: "Pilot", role: "author", consent: "I agree.", minWords: 3, itemsEach: 1 } as const;
  const link = await createLink(OPERATOR, projectId, { ...usual, ...terms });
  return { ...link, token: link.path.replace("/study/", "") };
}

export function prolificId(): string {
  return randomBytes(12).toString("hex");
}

export function fromProlific(PROLIFIC_PID = prolificId(), SESSION_ID = prolificId()): Visitor {
  return { passes: [], parameters: { PROLIFIC_PID, SESSION_ID, STUDY_ID: "study-0001" } };
}

function answerTo(field: Field, index: number, words: string) {
  if (field.kind === "choice") return field.options[1 + (index % 3)].id;
  return field.kind === "set" ? [field.options[0].id] : `${words}, as to ${field.key}.`;
}

/** Someone who has consented, and what they can do with their pass. */
export async function joined({ token }: { token: string }, visitor = fromProlific(), consentVersion = 1) {
  const admission = await join(token, visitor, consentVersion);
  if (admission.status !== "joined") throw new Error(`Not let in: ${JSON.stringify(admission)}`);
  const { participationId: id } = admission;
  const passes = [admission.pass!.secret];
  const now = () => requireParticipant(passes, id);
  const step = async () => (await advance(await now())).step;

  async function task() {
    const current = await step();
    if (current.name !== "rate") throw new Error(`They are at the step "${current.name}".`);
    const actor = (await holderAmong(passes, current.assignmentId))!;
    return { actor, assignment: await getAssignment(actor, current.assignmentId) };
  }

  /** Fills in the form that they are on, with `words` in every text. */
  async function submit(words = "It mattered") {
    const { actor, assignment } = await task();
    const form = protocolById(assignment.protocol).form(assignment.settings);
    const verdicts = fieldsOf(form).map((field, index) =>
      verdictOn(assignment, field.key, { kind: "added", value: answerTo(field, index, words) }),
    );
    const outcome = await handIn(actor, assignment, ...verdicts);
    if (outcome.status !== "applied") throw new Error(JSON.stringify(outcome));
  }

  const rate = (words?: string) => submit(words).then(step);
  const write = async (text = "My train was late.") => approveText(await now(), { text });
  return { id, passes, visitor, now, step, task, submit, rate, write };
}
