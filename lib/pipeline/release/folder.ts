import { readdir, readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import { isClutter } from "@/lib/formats/file-names";
import type { Problem } from "@/lib/formats/problem";
import { decodeText } from "@/lib/formats/text";
import { codeOf, ExpectedError, messageOf } from "@/lib/platform/errors";
import { hashFile } from "@/lib/platform/media/storage";
import { FILES, listingSchema, type ReleaseFile } from "./manifest";
import { type OpenRelease, readStored, requireStored } from "./stored-release";
import { writeWhole } from "./write-whole";

type OnProgress = (done: number, total: number) => void;

export interface FolderCheck {
  name: string;
  /** Of the manifest, to hold against the one that was published. */
  sha256: string;
  files: number;
  problems: Problem[];
}

async function stateOf(folder: string, file: ReleaseFile): Promise<"same" | "different" | "missing"> {
  try {
    const { hash } = await hashFile(path.join(folder, file.path));
    return hash === file.sha256 ? "same" : "different";
  } catch (error) {
    if (codeOf(error) === "ENOENT") return "missing";
    if (codeOf(error) === "EISDIR" || codeOf(error) === "ENOTDIR") return "different";
    throw error;
  }
}

/** Never writes over a file that differs. Run again, it goes on where it stopped. */
export async function writeRelease(
  { files }: OpenRelease,
  folder: string,
  onProgress?: OnProgress,
): Promise<void> {
  await requireStored(files);
  const missing: ReleaseFile[] = [];
  for (const file of files) {
    const state = await stateOf(folder, file);
    if (state === "missing") missing.push(file);
    if (state === "different") {
      throw new ExpectedError(
        "conflict",
        `Something else is in the way of ${path.join(folder, file.path)}. Choose an empty folder.`,
      );
    }
  }
  for (const [done, file] of missing.entries()) {
    await writeWhole(folder, file.path, (target) => writeFile(target, readStored(file)));
    onProgress?.(done + 1, missing.length);
  }
}

async function readListing(file: string): Promise<{ name: string; files: ReleaseFile[] }> {
  let json: unknown;
  try {
    json = JSON.parse(decodeText(await readFile(file)).text ?? "");
  } catch (error) {
    const isAbsent = codeOf(error) === "ENOENT" || codeOf(error) === "ENOTDIR";
    const cause = isAbsent
      ? "There is no such file. Name the folder of an unpacked release."
      : messageOf(error);
    throw new ExpectedError("invalid", `${file}: ${cause}`);
  }
  const { data, error } = listingSchema.safeParse(json);
  if (data) return data;
  const [issue] = error.issues;
  throw new ExpectedError(
    "invalid",
    [file, issue?.path.join("."), issue?.message].filter(Boolean).join(": "),
  );
}

async function filesUnder(folder: string, inner = ""): Promise<string[]> {
  const found: string[] = [];
  for (const entry of await readdir(path.join(folder, inner), { withFileTypes: true })) {
    const name = path.posix.join(inner, entry.name);
    if (!isClutter(name)) found.push(...(entry.isDirectory() ? await filesUnder(folder, name) : [name]));
  }
  return found;
}

const FAULTS = {
  missing: "This file is missing.",
  different: "This file differs from the one that was released.",
};

/** Holds a folder against its own manifest. It needs no database. */
export async function verifyFolder(folder: string, onProgress?: OnProgress): Promise<FolderCheck> {
  const manifest = path.join(folder, FILES.manifest);
  const { name, files } = await readListing(manifest);
  const problems: Problem[] = [];
  for (const [done, file] of files.entries()) {
    const state = await stateOf(folder, file);
    if (state !== "same") problems.push({ severity: "error", file: file.path, message: FAULTS[state] });
    onProgress?.(done + 1, files.length);
  }
  const listed = new Set([FILES.manifest, ...files.map((file) => file.path.normalize())]);
  for (const file of await filesUnder(folder)) {
    if (listed.has(file.normalize())) continue;
    problems.push({ severity: "warning", file, message: "This file is not part of the release." });
  }
  return { name, sha256: (await hashFile(manifest)).hash, files: files.length, problems };
}
