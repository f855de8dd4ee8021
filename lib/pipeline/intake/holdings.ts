import type { HeldClip } from "@/lib/formats/collection/preview";
import type { ImportLimits } from "@/lib/formats/limits";
import { config } from "@/lib/platform/config";
import { db } from "@/lib/platform/database/client";
import { type Actor, authorize } from "@/lib/team/access";
import { unfinishedUploads, type UploadView } from "./uploads/records";

/** What a sender needs to know, so as to send nothing twice and nothing that would be refused. */
export interface Holdings {
  limits: ImportLimits;
  clips: HeldClip[];
  uploads: UploadView[];
}

/** A failed clip is not among them, since importing it again is how it is mended. */
export async function heldClips(projectId: string): Promise<HeldClip[]> {
  const items = await db().item.findMany({
    where: { projectId, state: { not: "failed" } },
    select: { key: true, original: { select: { bytes: true } } },
  });
  return items.map(({ key, original }) => ({ key, bytes: Number(original?.bytes ?? 0) }));
}

export async function holdingsOf(actor: Actor, projectId: string): Promise<Holdings> {
  await authorize(actor, projectId, "import");
  return {
    limits: config.limits,
    clips: await heldClips(projectId),
    uploads: await unfinishedUploads(projectId),
  };
}
