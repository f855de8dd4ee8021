import { excessOf, limitsOf } from "@/lib/formats/limits";
import { quoted } from "@/lib/formats/problem";
import { config } from "@/lib/platform/config";
import type { Json, JsonObject } from "@/lib/protocols/protocol";
import { storableText } from "@/lib/protocols/value";
import { refusal } from "./report";

const MAX_DEPTH = 32;

/** A manifest's other columns as Postgres can hold them. */
export function storableMetadata(
  metadata: Record<string, unknown>,
  clip: string,
  fileName: string,
): JsonObject {
  const limits = limitsOf("manifest", config.limits);
  const refuse = (fault: string): Error =>
    refusal("invalid", fileName, `The metadata of ${quoted(clip)} ${fault}.`);

  function text(raw: string): string {
    const excess = excessOf(raw, limits);
    if (excess) throw refuse(`has a text of ${excess}`);
    return storableText(raw);
  }

  function object(raw: object, depth: number): JsonObject {
    return Object.fromEntries(
      Object.entries(raw).map(([key, inner]) => [text(key), value(inner, depth + 1)]),
    );
  }

  function value(raw: unknown, depth: number): Json {
    if (depth > MAX_DEPTH) throw refuse(`is nested more than ${MAX_DEPTH} levels deep`);
    if (typeof raw === "string") return text(raw);
    if (typeof raw === "boolean" || (typeof raw === "number" && Number.isFinite(raw))) return raw;
    if (Array.isArray(raw)) return raw.map((inner) => value(inner, depth + 1));
    return typeof raw === "object" && raw !== null ? object(raw, depth) : null;
  }

  return object(metadata, 0);
}
