import { db } from "@/lib/platform/database/client";
import type { Item, Project } from "@/lib/platform/database/generated/client";
import { type ClipView, loadClip } from "../clip";
import { procedureOf, shownKey } from "../procedure";

export interface TextView {
  id: string;
  key: string;
  text: string;
}

export type ShownItem = ClipView | TextView;

/** An item as it reaches someone who is to annotate it. */
export async function showItem(
  project: Project,
  item: Item,
  trackIds: readonly string[],
): Promise<ShownItem> {
  const key = shownKey(project, item);
  if (item.text !== null) return { id: item.id, key, text: item.text };
  const clip = await loadClip(db(), item, trackIds);
  return procedureOf(project).isConcealed ? { ...clip, key, tracks: [] } : clip;
}
