import { mkdir, rm } from "node:fs/promises";
import path from "node:path";
import { FileStore } from "@tus/file-store";
import { config } from "@/lib/platform/config";
import { statIfThere } from "@/lib/platform/media/scratch";
import type { Shelf } from "./shelf";

/** On the store's own disk, so that a finished upload is moved and not copied. */
export function uploadFolder(): string {
  return path.join(config.mediaFolder, "uploads");
}

export function uploadPath({ id }: { id: string }): string {
  return path.join(uploadFolder(), id);
}

/** An upload is one file, which grows. */
export const FOLDER_SHELF: Shelf = {
  async open(configstore, expirationPeriodInMilliseconds) {
    await mkdir(uploadFolder(), { recursive: true });
    return new FileStore({ directory: uploadFolder(), configstore, expirationPeriodInMilliseconds });
  },
  offsetOf: async (id) => (await statIfThere(uploadPath({ id })))?.size ?? 0,
  sourceOf: ({ id, fileName }) => ({ fileName, movePath: uploadPath({ id }) }),
  remove: (id) => rm(uploadPath({ id }), { force: true }),
};
