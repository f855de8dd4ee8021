import { type ChildProcess, spawn } from "node:child_process";
import path from "node:path";
import pLimit from "p-limit";
import { config } from "@/lib/platform/config";
import { ExpectedError } from "@/lib/platform/errors";
import { withTemporaryFile, writeHashed } from "@/lib/platform/media/storage";
import { type Actor, authorize } from "@/lib/team/access";
import { chunksWithinLimit, type IncomingFile } from "../limits";
import { type ImportReport, refusal } from "../report";
import type { Answer } from "./reader";
import { type Errand, runErrand, type Task } from "./task";

/** A smaller file is read in a few milliseconds. */
const SMALL_BYTES = 64 * 1024;
const IDLE_MS = 10_000;
const KILLED = "Reading this file was cut short, most likely for lack of memory. Split it into parts.";

const inTurn = pLimit(1);
let reader: ChildProcess | undefined;
let idle: NodeJS.Timeout | undefined;

/** A process and not a thread, so that the server's small heap is not its limit, nor its death the server's. */
function startReader(): ChildProcess {
  const program = path.join(config.programFolder, "dist", "reader.js");
  return spawn(process.execPath, [program], {
    stdio: ["ignore", "ignore", "inherit", "ipc"],
    serialization: "advanced",
  });
}

async function askReader(errand: Errand): Promise<Answer> {
  clearTimeout(idle);
  const child = reader?.connected ? reader : (reader = startReader());
  try {
    return await new Promise<Answer>((resolve, reject) => {
      child.on("message", (answer: Answer) => resolve(answer));
      child.on("exit", (code) =>
        reject(
          code === null
            ? refusal("too_large", errand.fileName, KILLED)
            : new Error(`The reader ended with code ${code}.`),
        ),
      );
      child.on("error", reject);
      child.send(errand);
    });
  } finally {
    child.removeAllListeners("message").removeAllListeners("exit").removeAllListeners("error");
    idle = setTimeout(() => child.connected && child.disconnect(), IDLE_MS).unref();
  }
}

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
    const answer = await inTurn(() => askReader(errand));
    if ("report" in answer) return answer.report;
    if ("fault" in answer) throw answer.fault;
    throw new ExpectedError(answer.refusal.code, answer.refusal.message, answer.refusal.details);
  });
}
