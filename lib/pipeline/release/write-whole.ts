import { mkdir, rename, rm } from "node:fs/promises";
import path from "node:path";

/** The file appears under its name only once all of it is written. */
export async function writeWhole(
  folder: string,
  name: string,
  write: (file: string) => Promise<void>,
): Promise<void> {
  const target = path.resolve(folder, name);
  const part = `${target}.part`;
  await mkdir(path.dirname(target), { recursive: true });
  try {
    await write(part);
    await rename(part, target);
  } finally {
    await rm(part, { force: true });
  }
}
