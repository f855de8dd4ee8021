import path from "node:path";
import { db } from "@/lib/platform/database/client";
import { storeChains } from "../chains";
import type { IncomingFile } from "../limits";
import { localFile } from "../local-files";
import type { ImportReport } from "../report";
import { type IncomingSubtitles, storeSubtitles } from "../subtitles";

/** What to do with a text file. */
export type Task = { kind: "chains" } | ({ kind: "subtitles" } & Omit<IncomingSubtitles, keyof IncomingFile>);

/** A task whose file is on disk. Its sender has authorized the actor. */
export interface Errand {
  projectId: string;
  task: Task;
  fileName: string;
  filePath: string;
}

export async function runErrand({ projectId, task, fileName, filePath }: Errand): Promise<ImportReport> {
  const project = await db().project.findUniqueOrThrow({ where: { id: projectId } });
  const file = { ...(await localFile(path.dirname(filePath), path.basename(filePath))), fileName };
  return task.kind === "chains" ? storeChains(project, file) : storeSubtitles(project, { ...task, ...file });
}
