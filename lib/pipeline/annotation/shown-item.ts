import { db } from "@/lib/platform/database/client";
import type { Item, Project } from "@/lib/platform/database/generated/client";
import { PLAIN_TYPE } from "@/lib/platform/media/plain-copy";
import { type ClipView, loadClip } from "../clip";
import { procedureOf, shownKey } from "../procedure";

export interface TextView {
  id: string;
  key: string;
  text: string;
}

export type ShownItem = ClipView | TextView;

/** A video as it reaches someone who may yet annotate it. */
export async function showClip(
  project: Project,
  item: Item,
  trackIds?: readonly string[],
): Promise<ClipView> {
  const clip = await loadClip(db(), item, trackIds);
  if (!procedureOf(project).isConcealed) return clip;
  return { ...clip, key: shownKey(project, item), contentType: PLAIN_TYPE, tracks: [] };
}

export async function showItem(
  project: Project,
  item: Item,
  trackIds: readonly string[],
): Promise<ShownItem> {
  if (item.text === null) return showClip(project, item, trackIds);
  return { id: item.id, key: shownKey(project, item), text: item.text };
}
