import path from "node:path";
import { describeProblem } from "@/lib/formats/problem";
import { config } from "@/lib/platform/config";
import { ExpectedError, isExpectedError } from "@/lib/platform/errors";
import { type Actor, authorize, requireAdmin } from "@/lib/team/access";
import { createProject, listProjects, type ProjectView } from "../projects";
import { storeChains } from "./chains";
import { importFolder } from "./folder";
import { localFile, scanFolder } from "./local-files";
import { storeSampleAnswers } from "./sample-answers";

const NAME = "Sample";
const AUTHOR = "the sample's model-labelled drafts";

/** Where a name is taken, it is by a second click, whose project this then finds, or by a user's own. */
async function sampleProject(actor: Actor): Promise<ProjectView> {
  for (let n = 1; ; n++) {
    const existing = (await listProjects(actor)).find((project) => project.isSample);
    if (existing) return existing;
    try {
      return await createProject(actor, { name: n === 1 ? NAME : `${NAME} ${n}`, isSample: true });
    } catch (error) {
      if (!isExpectedError(error) || error.code !== "conflict") throw error;
    }
  }
}

/** Makes the sample project, or adds to it whatever an interrupted try left out. */
export async function createSampleProject(actor: Actor): Promise<ProjectView> {
  requireAdmin(actor, "create the sample project");
  const folder = path.join(config.programFolder, "samples");
  const view = await sampleProject(actor);

  const { problems } = await importFolder(actor, view.id, await scanFolder(path.join(folder, "clips")));
  const error = problems.find((problem) => problem.severity === "error");
  if (error)
    throw new ExpectedError("unavailable", `The sample could not be imported. ${describeProblem(error)}`);

  const { project } = await authorize(actor, view.id, "import");
  await storeChains(project, await localFile(folder, "drafts.jsonl"), { author: AUTHOR, keepsDrafts: true });
  await storeSampleAnswers(project, path.join(folder, "answers.json"));
  return view;
}
