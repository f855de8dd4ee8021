import { createHash } from "node:crypto";
import { counted } from "@/lib/formats/count";
import { fileNameOf } from "@/lib/formats/file-names";
import { sizeProblem, TABLE_LIMITS } from "@/lib/formats/limits";
import { describeProblem, type Problem } from "@/lib/formats/problem";
import { ExpectedError } from "@/lib/platform/errors";
import { storableText } from "@/lib/protocols/value";
import { type Actor, authorize } from "@/lib/team/access";
import type { IncomingFile } from "../intake/limits";
import { inFile } from "../intake/report";

const ERRORS_NAMED = 5;

export interface UploadedFile {
  fileName: string;
  /** Without its extension, to call something by. */
  stem: string;
  fileHash: string;
  bytes: Uint8Array;
}

/** For a file of which nothing is kept. */
export function refusalOf(fileName: string, problems: readonly Problem[]): ExpectedError {
  const errors = inFile(fileName, problems).filter(({ severity }) => severity === "error");
  const rest = errors.length - ERRORS_NAMED;
  const lines = errors.slice(0, ERRORS_NAMED).map(describeProblem);
  if (rest > 0) lines.push(`And ${counted(rest, "more problem")}.`);
  return new ExpectedError("invalid", [...lines, "Nothing was stored."].join("\n"));
}

export async function receive(file: IncomingFile): Promise<UploadedFile> {
  const fileName = storableText(fileNameOf(file.fileName));
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of file.bytes instanceof Uint8Array ? [file.bytes] : file.bytes) {
    size += chunk.length;
    const problem = sizeProblem(Math.max(size, file.size ?? 0), TABLE_LIMITS);
    if (problem) throw new ExpectedError("too_large", describeProblem({ ...problem, file: fileName }));
    chunks.push(chunk);
  }
  const bytes = Buffer.concat(chunks);
  const stem = fileName
    .replace(/(?<=.)\.\w+$/, "")
    .slice(0, 90)
    .toWellFormed();
  return { fileName, stem, fileHash: createHash("sha256").update(bytes).digest("hex"), bytes };
}

/** The same file as plain data, which another process can be sent. Nothing is read from someone who may not send it. */
export async function readWhole(actor: Actor, projectId: string, file: IncomingFile): Promise<IncomingFile> {
  await authorize(actor, projectId, "seeReports");
  const { fileName, bytes } = await receive(file);
  return { fileName, bytes };
}
