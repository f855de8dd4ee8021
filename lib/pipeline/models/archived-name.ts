import type { Model } from "@/lib/platform/database/generated/client";

/** Names are unique, so an archived model steps aside to free its own. */
export function archivedName({ id, name }: Model): string {
  return `${id} ${name}`;
}

export function shownName({ id, name, archivedAt }: Model): string {
  return archivedAt ? name.replace(`${id} `, "") : name;
}
