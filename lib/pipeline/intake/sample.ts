import path from "node:path";
import { describeProblem, type Problem } from "@/lib/formats/problem";
import { config } from "@/lib/platform/config";
import { ExpectedError, isExpectedError } from "@/lib/platform/errors";
import type { Protocol } from "@/lib/protocols/protocol";
import { DEFAULT_PROTOCOL } from "@/lib/protocols/registry";
import { type Actor, authorize, requireAdmin } from "@/lib/team/access";
import { openWithoutDrafts } from "../annotation/open-items";
import { createProject, listProjects, type ProjectView, requireProtocol } from "../projects";
import { importStudyFolder } from "../study/import-folder";
import { storeChains } from "./chains";
import { importFolder } from "./folder";
import { localFile, localFiles, scanFolder } from "./local-files";
import { storeSampleAnswers } from "./sample-answers";

const AUTHOR = "the sample's model-labelled drafts";

/** Where a name is taken, it is by a second click, whose project this then finds, or by a user's own. */
async function sampleProject(actor: Actor, { id: protocol }: Protocol): Promise<ProjectView> {
  const name = protocol === DEFAULT_PROTOCOL.id ? "Sample" : `Sample (${protocol})`;
  for (let n = 1; ; n++) {
    const existing = (await listProjects(actor)).find((each) => each.isSample && each.protocol === protocol);
    if (existing) return existing;
    try {
      return await createProject(actor, { name: n === 1 ? name : `${name} ${n}`, protocol, isSample: true });
    } catch (error) {
      if (!isExpectedError(error) || error.code !== "conflict") throw error;
    }
  }
}

function requireWhole({ problems }: { problems: readonly Problem[] }): void {
  const error = problems.find((problem) => problem.severity === "error");
  if (error)
    throw new ExpectedError("unavailable", `The sample could not be imported. ${describeProblem(error)}`);
}

async function fillWithDrafts(actor: Actor, projectId: string, folder: string): Promise<void> {
  requireWhole(await importFolder(actor, projectId, await scanFolder(path.join(folder, "clips"))));
  const { project } = await authorize(actor, projectId, "import");
  await storeChains(project, await localFile(folder, "drafts.jsonl"), { author: AUTHOR, keepsDrafts: true });
  await storeSampleAnswers(project, path.join(folder, "answers.json"));
}

async function fillWithRecords(actor: Actor, projectId: string, folder: string): Promise<void> {
  requireWhole(await importStudyFolder(actor, projectId, await localFiles(folder), { modelLabelled: true }));
  await openWithoutDrafts(actor, projectId);
}

/** Makes a protocol's sample project, or adds to it whatever an interrupted try left out. */
export async function createSampleProject(actor: Actor, protocolId?: string): Promise<ProjectView> {
  requireAdmin(actor, "create the sample project");
  const protocol = requireProtocol(protocolId);
  const folder = path.join(config.programFolder, "samples");
  const view = await sampleProject(actor, protocol);
  if (protocol.procedure.isAdjudicated) await fillWithDrafts(actor, view.id, folder);
  else await fillWithRecords(actor, view.id, path.join(folder, protocol.id));
  return view;
}
