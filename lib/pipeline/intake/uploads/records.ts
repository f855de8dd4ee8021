import { db } from "@/lib/platform/database/client";
import type { Upload } from "@/lib/platform/database/generated/client";
import { ExpectedError } from "@/lib/platform/errors";
import { usesBucket } from "@/lib/platform/media/store/current";
import { BUCKET_SHELF } from "./bucket-shelf";
import { FOLDER_SHELF } from "./folder-shelf";
import type { Shelf } from "./shelf";

export interface UploadView {
  id: string;
  fileName: string;
  fingerprint: string | null;
  bytes: number;
  /** How many of them have arrived. */
  offset: number;
}

export const KEPT_FOR_MS = 24 * 60 * 60 * 1000;

const expiry = (): Date => new Date(Date.now() - KEPT_FOR_MS);

export function shelf(): Shelf {
  return usesBucket() ? BUCKET_SHELF : FOLDER_SHELF;
}

export async function viewOf(upload: Upload): Promise<UploadView> {
  const { id, fileName, fingerprint, bytes } = upload;
  const offset = await shelf().offsetOf(id);
  return { id, fileName, fingerprint, bytes: Number(bytes), offset };
}

export async function requireUpload(projectId: string, id: string): Promise<Upload> {
  const upload = await db().upload.findFirst({ where: { id, projectId, touchedAt: { gt: expiry() } } });
  if (!upload) throw new ExpectedError("not_found", "This upload has ended or expired. Send the file again.");
  return upload;
}

export async function removeUpload(upload: { id: string }): Promise<void> {
  await shelf().remove(upload.id);
  await db().upload.deleteMany({ where: { id: upload.id } });
}

/** Those of every project that nobody has touched for a day. */
export async function removeAbandonedUploads(): Promise<void> {
  for (const upload of await db().upload.findMany({ where: { touchedAt: { lte: expiry() } } })) {
    await removeUpload(upload);
  }
}

export async function unfinishedUploads(projectId: string): Promise<UploadView[]> {
  await removeAbandonedUploads();
  return Promise.all(
    (await db().upload.findMany({ where: { projectId }, orderBy: { id: "asc" } })).map(viewOf),
  );
}
