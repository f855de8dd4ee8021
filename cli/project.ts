import { InvalidArgumentError, Option } from "commander";
import {
  createProject,
  findProjectByName,
  type ProjectView,
  requireProjectByName,
} from "@/lib/pipeline/projects";
import { ExpectedError, isExpectedError } from "@/lib/platform/errors";
import { OPERATOR } from "@/lib/team/access";
import { dataFolderOf, type DataOptions, hasDatabase, withDataFolder } from "./data-folder";

export interface ProjectOptions extends DataOptions {
  project: string;
}

export function projectOption(description = "the project"): Option {
  return new Option("--project <name>", description).makeOptionMandatory().argParser((name) => {
    if (!name.trim()) throw new InvalidArgumentError("It is empty.");
    return name;
  });
}

/**
 * Runs `work` on a project that exists, so a mistyped `--data` leaves no new database behind.
 * `advice` ends the message where there is no such project.
 */
export async function withProject(
  options: ProjectOptions,
  work: (project: ProjectView) => Promise<void>,
  advice = "",
): Promise<void> {
  const missing = (message: string): ExpectedError =>
    new ExpectedError("not_found", `${message} ${advice}`.trim());
  const folder = dataFolderOf(options);
  if (!hasDatabase(folder)) {
    throw missing(`There is no project named "${options.project}": ${folder} holds no work yet.`);
  }
  await withDataFolder(options, async () => {
    const project = await requireProjectByName(OPERATOR, options.project).catch((error: unknown) => {
      throw isExpectedError(error) && error.code === "not_found" ? missing(error.message) : error;
    });
    await work(project);
  });
}

/** Call it with the data folder open. */
export async function projectOrNew(name: string, protocol?: string): Promise<ProjectView> {
  try {
    return (await findProjectByName(OPERATOR, name)) ?? (await createProject(OPERATOR, { name, protocol }));
  } catch (error) {
    // Another import made it in the meantime.
    if (isExpectedError(error) && error.code === "conflict") return requireProjectByName(OPERATOR, name);
    throw error;
  }
}
