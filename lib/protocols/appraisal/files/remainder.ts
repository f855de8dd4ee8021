import { isJsonObject } from "@/lib/formats/table/json";
import type { Json, JsonObject } from "@/lib/protocols/protocol";

/* What a record holds beside its answers is kept in its own shape, and laid under the answers again in an export. */

export function objectAt(record: JsonObject, path: readonly string[]): JsonObject {
  const found = path.reduce<Json | undefined>(
    (inner, key) => (isJsonObject(inner) ? inner[key] : undefined),
    record,
  );
  return isJsonObject(found) ? found : {};
}

export function valueAt(record: JsonObject, path: readonly string[]): Json | undefined {
  return objectAt(record, path.slice(0, -1))[path.at(-1) ?? ""];
}

/** Removes a value, and the objects that this leaves empty. */
export function removeAt(record: JsonObject, [key = "", ...rest]: readonly string[]): void {
  const inner = record[key];
  if (rest.length > 0) {
    if (!isJsonObject(inner)) return;
    removeAt(inner, rest);
    if (Object.keys(inner).length > 0) return;
  }
  Reflect.deleteProperty(record, key);
}

/** Objects are merged and lists joined. Elsewhere `written` stands. */
export function withRemainder(written: JsonObject, remainder: JsonObject): JsonObject {
  const merged = new Map(Object.entries(written));
  for (const [key, left] of Object.entries(remainder)) {
    const own = merged.get(key);
    if (own === undefined) merged.set(key, left);
    else if (Array.isArray(own) && Array.isArray(left)) merged.set(key, [...own, ...left]);
    else if (isJsonObject(own) && isJsonObject(left)) merged.set(key, withRemainder(own, left));
  }
  return Object.fromEntries(merged);
}
