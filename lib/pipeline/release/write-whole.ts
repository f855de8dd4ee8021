import { mkdir, rename, rm } from "node:fs/promises";
import path from "node:path";
import { diskFull, isOutOfRoom } from "@/lib/platform/disk";

/** The file appears under its name only once all of it is written. */
export async function writeWhole(
  folder: string,
  name: string,
  write: (file: string) => Promise<void>,
): Promise<void> {
  const target = path.resolve(folder, name);
  const part = `${target}.part`;
  try {
    await mkdir(path.dirname(target), { recursive: true });
    await write(part);
    await rename(part, target);
  } catch (error) {
    await rm(part, { force: true }).catch(() => undefined);
    throw isOutOfRoom(error) ? diskFull(`The disk that holds ${path.resolve(folder)}`) : error;
  }
}
