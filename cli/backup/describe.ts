import { InvalidArgumentError } from "commander";
import { formatBytes } from "@/lib/formats/byte-size";
import { counted } from "@/lib/formats/count";
import { fileEntry, type Manifest, rowsIn } from "@/lib/pipeline/backup/format";
import type { NamedFile } from "@/lib/pipeline/backup/named-files";
import { EXIT, printNote } from "../output";

const MOST_LISTED = 20;

export function parseFile(text: string): string {
  if (!text) throw new InvalidArgumentError("It is empty.");
  if (text === "-") throw new InvalidArgumentError("A backup is a file, and does not go through a pipe.");
  return text;
}

/** `3 projects, 1,204 rows, 12 files (4.2 GB)`. */
export function contentsOf(manifest: Manifest): string {
  const { tables, media } = manifest;
  const projects = tables.find(({ name }) => name === "Project")?.rows ?? 0;
  const files = media ? `${counted(media.files, "file")} (${formatBytes(media.bytes)})` : "without media";
  return `${counted(projects, "project")}, ${counted(rowsIn(manifest), "row")}, ${files}`;
}

/** Makes the command exit with 1, so that a nightly job is noticed. */
export function reportLost(files: readonly (NamedFile & { fault?: string })[], summary: string): void {
  if (files.length === 0) return;
  for (const { fault = "missing", description, hash } of files.slice(0, MOST_LISTED)) {
    printNote(`${fault}: ${description} (${fileEntry(hash)})`);
  }
  if (files.length > MOST_LISTED) printNote(`... and ${files.length - MOST_LISTED} more.`);
  printNote(summary);
  process.exitCode = EXIT.problem;
}
