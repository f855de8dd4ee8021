import { describeAnswers, describeRatings } from "@/lib/formats/evaluation-words";
import { foldKey } from "@/lib/formats/file-names";
import { exportResults } from "@/lib/pipeline/evaluation/answer-files";
import {
  changeEvaluation,
  type EvaluationStatus,
  listEvaluations,
} from "@/lib/pipeline/evaluation/evaluations";
import { evaluationNameSchema } from "@/lib/pipeline/evaluation/order";
import { ExpectedError } from "@/lib/platform/errors";
import { OPERATOR } from "@/lib/team/access";
import { printNote, printResult, writeData } from "../output";
import { type ProjectOptions, withProject } from "../project";

export function checkedName(name: string): string {
  const { data, error } = evaluationNameSchema.safeParse(name);
  if (data !== undefined) return data;
  throw new ExpectedError(
    "invalid",
    `That cannot be an evaluation's name. ${error.issues[0]?.message ?? ""}`,
  );
}

/** By its id, or by its name where that is clear. Of namesakes, one that is or is not removed is preferred. */
export async function findEvaluation(
  projectId: string,
  name: string,
  isRemoved = false,
): Promise<EvaluationStatus> {
  const all = await listEvaluations(OPERATOR, projectId);
  const named = all.filter((each) => each.id === name || foldKey(each.name) === foldKey(name));
  const preferred = named.filter((each) => each.isRemoved === isRemoved);
  const found = preferred.length > 0 ? preferred : named;
  const [only, rival] = found;
  if (only && !rival) return only;
  if (only) {
    const ids = found.map(({ id, benchmarkName }) => `${id} (on ${benchmarkName})`).join(", ");
    throw new ExpectedError(
      "invalid",
      `Several evaluations are named "${name}". Give the id of one: ${ids}.`,
    );
  }
  const known = [...new Set(all.map((each) => `"${each.name}"`))].join(", ") || "none yet";
  throw new ExpectedError("not_found", `There is no evaluation named "${name}". This project has: ${known}.`);
}

export function describeEvaluation(evaluation: EvaluationStatus): string {
  const { name, benchmarkName, isRemoved, isComplete } = evaluation;
  const marks = `${isRemoved ? " (removed)" : ""}${isComplete ? "" : " (incomplete)"}`;
  return `${name} on ${benchmarkName}${marks}: ${describeAnswers(evaluation)} ${describeRatings(evaluation)}`;
}

export function list(options: ProjectOptions & { json?: boolean }): Promise<void> {
  return withProject(options, async ({ id }) => {
    const all = await listEvaluations(OPERATOR, id);
    if (options.json) await writeData(`${JSON.stringify(all)}\n`);
    else if (all.length === 0) printNote("This project has no evaluations yet.");
    else for (const evaluation of all) printResult(describeEvaluation(evaluation));
  });
}

export function rename(name: string, newName: string, options: ProjectOptions): Promise<void> {
  return withProject(options, async (project) => {
    const before = await findEvaluation(project.id, name);
    const after = await changeEvaluation(OPERATOR, project.id, before.id, { name: checkedName(newName) });
    printResult(`"${before.name}" is now "${after.name}".`);
  });
}

export function setRemoved(isRemoved: boolean): (name: string, options: ProjectOptions) => Promise<void> {
  return (name, options) =>
    withProject(options, async (project) => {
      const { id } = await findEvaluation(project.id, name, !isRemoved);
      const changed = await changeEvaluation(OPERATOR, project.id, id, { isRemoved });
      printResult(`"${changed.name}" is ${isRemoved ? "off" : "on"} the leaderboard.`);
    });
}

export function exportEvaluation(
  name: string,
  options: ProjectOptions & { ratings?: boolean },
): Promise<void> {
  return withProject(options, async (project) => {
    const { id } = await findEvaluation(project.id, name);
    const { chunks } = await exportResults(OPERATOR, project.id, id, options.ratings ? "ratings" : "answers");
    for await (const chunk of chunks) if (!(await writeData(chunk))) return;
  });
}
