import { parseTime } from "@/lib/formats/time";
import type { Person } from "@/lib/protocols/field";
import { MAX_TEXT_LENGTH, storableText } from "@/lib/protocols/value";
import { foldText } from "@/lib/protocols/words";
import { peopleCalled } from "../people";
import { isEmpty, isObject, readPeople, sortKeys } from "../read-value";
import { overlook } from "../reply";

/* Not every server holds a model to the schema, so each part is read for what it can give. */

/** The value under a key, whatever its case or spacing. */
export function partOf(raw: unknown, key: string): unknown {
  return isObject(raw) ? sortKeys(raw, [key], overlook).named.get(key) : undefined;
}

export function listIn(raw: unknown, key: string): unknown[] | undefined {
  const list = partOf(raw, key);
  return Array.isArray(list) ? list : undefined;
}

export function noList(key: string): { fault: string } {
  return { fault: `The reply must be a JSON object with the list "${key}".` };
}

export function textIn(raw: unknown, key: string): string {
  const text = partOf(raw, key);
  if (typeof text !== "string" || isEmpty(text)) return "";
  return storableText(text.trim().slice(0, MAX_TEXT_LENGTH));
}

export function secondsIn(raw: unknown, key: string): number | undefined {
  const time = partOf(raw, key);
  if (typeof time === "string") return parseTime(time);
  return typeof time === "number" && Number.isFinite(time) ? time : undefined;
}

/** `["O1", "o2, o3"]` and `"o1 o2 o3"` cite the same. */
export function idsIn(raw: unknown, key: string): string[] {
  const written = [partOf(raw, key)].flat().filter((id) => typeof id === "string" || typeof id === "number");
  return [...new Set(foldText(written.join(" ")).match(/[\p{L}\p{N}]+/gu))];
}

export function asPeople(labels: readonly string[]): Person[] {
  return labels.map((label) => ({ id: label, label }));
}

/** By their labels on the roster, where only one person can be meant. */
export function peopleUnder(raw: unknown, key: string, roster: readonly string[]): string[] {
  const labels = (readPeople(partOf(raw, key), overlook) ?? []).map((name) => {
    const [only, another] = peopleCalled(name, asPeople(roster));
    return only && !another ? only.label : name;
  });
  return [...new Set(labels)];
}
