import pLimit from "p-limit";
import { withTemporaryFile, writeHashed } from "@/lib/platform/media/storage";
import { SideProcess } from "@/lib/platform/side-process";
import { type Actor, authorize } from "@/lib/team/access";
import { chunksWithinLimit, type IncomingFile } from "../limits";
import { type ImportReport, refusal } from "../report";
import { type Errand, runErrand, type Task } from "./task";

/** A smaller file is read in a few milliseconds. */
const SMALL_BYTES = 64 * 1024;
const IDLE_MS = 10_000;
const KILLED = "Reading this file was cut short, most likely for lack of memory. Split it into parts.";

const inTurn = pLimit(1);
const reader = new SideProcess<Errand, ImportReport>("reader.js", IDLE_MS);

/** Imports subtitles or chains for a request. A large file is read in another process, so that saves go on. */
export async function importText(
  actor: Actor,
  projectId: string,
  file: IncomingFile,
  task: Task,
): Promise<ImportReport> {
  await authorize(actor, projectId, "import");
  return withTemporaryFile(async (filePath) => {
    const { bytes } = await writeHashed(filePath, chunksWithinLimit(task.kind, file));
    const errand = { projectId, task, fileName: file.fileName, filePath };
    if (bytes <= SMALL_BYTES) return runErrand(errand);
    return inTurn(() => reader.ask(errand, () => refusal("too_large", file.fileName, KILLED)));
  });
}
