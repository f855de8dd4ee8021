import { randomUUID } from "node:crypto";
import { afterAll, beforeAll } from "vitest";
import { mood } from "@/examples/mood/protocol";
import { moodStudy } from "@/examples/mood/study";
import { createProject } from "@/lib/pipeline/projects";
import { importStudy } from "@/lib/pipeline/study/import";
import { openStudyItems } from "@/lib/pipeline/study/open";
import { PROTOCOLS } from "@/lib/protocols/registry";
import { STUDIES } from "@/lib/protocols/studies";
import { OPERATOR } from "@/lib/team/access";
import { claim, handIn, personIn, verdictOn } from "./study";
import { filesOf } from "./text-files";

export { filesOf };

export const MESSAGES = "id,text,source\nm1,We won!,secret-forum\nm2,It rained all week.,secret-diary\n";

/** Registers the manual's example for the tests of one file. */
export function useMoodProtocol() {
  beforeAll(() => {
    PROTOCOLS.set(mood.id, mood);
    STUDIES[mood.id] = moodStudy;
  });
  afterAll(() => {
    PROTOCOLS.delete(mood.id);
    Reflect.deleteProperty(STUDIES, mood.id);
  });
}

export async function newMoodStudy({ table = MESSAGES, open = true } = {}) {
  const { id: projectId } = await createProject(OPERATOR, { name: randomUUID(), protocol: mood.id });
  await importStudy(OPERATOR, projectId, filesOf({ "messages.csv": table }));
  if (open) await openStudyItems(OPERATOR, projectId);
  return { projectId, lead: await personIn(projectId, "lead") };
}

/** A new reader gives their next message this mood. */
export async function rateNext(projectId: string, value: string) {
  const reader = await personIn(projectId, "annotator");
  const assignment = await claim(reader, projectId);
  const outcome = await handIn(reader, assignment, verdictOn(assignment, "mood", { kind: "added", value }));
  return { reader, assignment, outcome };
}
