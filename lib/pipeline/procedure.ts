import { capitalized } from "@/lib/formats/count";
import type { Item, Project } from "@/lib/platform/database/generated/client";
import type { Procedure } from "@/lib/protocols/protocol";
import { protocolById } from "@/lib/protocols/registry";

export function procedureOf(project: Pick<Project, "protocol">): Procedure {
  return protocolById(project.protocol).procedure;
}

/** What a rater may read as an item's name. A concealed item's id is random, and so tells nothing. */
export function shownKey(project: Pick<Project, "protocol">, { id, key }: Pick<Item, "id" | "key">): string {
  const { procedure, nouns } = protocolById(project.protocol);
  return procedure.isConcealed ? `${capitalized(nouns.item)} ${id.slice(0, 6).toUpperCase()}` : key;
}
