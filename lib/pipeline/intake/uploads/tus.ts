import { randomUUID } from "node:crypto";
import { type KvStore, Server, Upload } from "@tus/server";
import { formatBytes } from "@/lib/formats/byte-size";
import { config } from "@/lib/platform/config";
import { db } from "@/lib/platform/database/client";
import { diskFull, isOnFullDisk, spareBytesIn } from "@/lib/platform/disk";
import { ExpectedError } from "@/lib/platform/errors";
import { storableText } from "@/lib/protocols/value";
import { type Actor, authorize } from "@/lib/team/access";
import { storedName } from "../clip-ids";
import { requireWithinLimit } from "../limits";
import { refusal } from "../report";
import { UploadLock } from "./lock";
import {
  KEPT_FOR_MS,
  removeAbandonedUploads,
  removeUpload,
  requireUpload,
  shelf,
  type UploadView,
  viewOf,
} from "./records";

const MAX_NAME_LENGTH = 1000;
/** How long a request that was asked to let go may still write. */
const DRAIN_MS = 500;

/** tus's record of an upload is our row, which `admit` has made by the time that tus would. */
const ROWS: KvStore = {
  async get(id) {
    const row = await db().upload.findUnique({ where: { id } });
    if (!row) return undefined;
    // tus counts the expiry from this date, and ours runs from the last request.
    return new Upload({ id, size: Number(row.bytes), offset: 0, creation_date: row.touchedAt.toISOString() });
  },
  set: () => Promise.resolve(),
  delete: (id) => removeUpload({ id }),
};

/** Whatever can be refused is refused here, before a byte has been sent. */
async function admit(projectId: string, { id, size, metadata }: Upload): Promise<object> {
  const fileName = storedName(metadata?.filename ?? "").slice(0, MAX_NAME_LENGTH);
  if (!fileName) throw new ExpectedError("invalid", "Upload-Metadata has to give a filename.");
  if (size === undefined) throw refusal("invalid", fileName, "Give the file's size as Upload-Length.");
  requireWithinLimit("video", fileName, size);
  await removeAbandonedUploads();
  // With a bucket too, the whole video passes over this disk to be examined.
  const spare = spareBytesIn(config.mediaFolder);
  if (spare === 0) throw diskFull();
  if (size > spare) {
    const message = `It needs ${formatBytes(size)}, and the server's disk has ${formatBytes(spare)} to spare.`;
    throw refusal("too_large", fileName, message);
  }
  const fingerprint = metadata?.fingerprint && storableText(metadata.fingerprint.slice(0, MAX_NAME_LENGTH));
  await db().upload.create({ data: { id, projectId, fileName, fingerprint, bytes: size } });
  return {};
}

/** Answers a request of the tus protocol: one that starts an upload, or one about the upload with this id. */
export async function answerTus(
  actor: Actor,
  projectId: string,
  request: Request,
  id?: string,
): Promise<Response> {
  await authorize(actor, projectId, "import");
  if (id !== undefined) await requireUpload(projectId, id);

  let failure: Error | undefined;
  const server = new Server({
    path: `/api/v1/projects/${projectId}/uploads`,
    relativeLocation: true,
    allowedOrigins: [],
    datastore: await shelf().open(ROWS, KEPT_FOR_MS),
    locker: { newLock: (uploadId) => new UploadLock(uploadId) },
    lockDrainTimeout: DRAIN_MS,
    namingFunction: () => randomUUID(),
    getFileIdFromRequest: () => id,
    onUploadCreate: (_, upload) => admit(projectId, upload),
    // The protocol's own refusals are plain values, and stay as tus words them. Ours go the way of all others.
    onResponseError(_, error) {
      if (error instanceof Error && !("status_code" in error)) failure = error;
      return undefined;
    },
  });
  const response = await server.handleWeb(request);
  // tus does not say why a write failed. What has arrived is given up, since the database may need the room.
  const hasFailedToWrite = request.method === "PATCH" && response.status === 500;
  if (id !== undefined && hasFailedToWrite && isOnFullDisk(config.mediaFolder)) {
    await removeUpload({ id });
    throw diskFull();
  }
  if (failure) throw failure;
  return response;
}

export async function describeUpload(actor: Actor, projectId: string, id: string): Promise<UploadView> {
  await authorize(actor, projectId, "import");
  return viewOf(await requireUpload(projectId, id));
}
