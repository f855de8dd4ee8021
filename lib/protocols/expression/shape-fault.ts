import type { z } from "zod";
import { quoted } from "@/lib/formats/problem";

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** A schema's error, in words that follow a field's name: `is "mild", and must be weak or strong`. */
export function mustBe(wanted: string): { error: (issue: { input?: unknown }) => string } {
  return {
    error({ input }) {
      if (input === undefined || input === null) return `is missing. It must be ${wanted}`;
      return `is ${quoted(typeof input === "string" ? input : JSON.stringify(input))}, and must be ${wanted}`;
    },
  };
}

export function oneOf(names: readonly string[]): ReturnType<typeof mustBe> {
  return mustBe(`${names.slice(0, -1).join(", ")} or ${names.at(-1) ?? ""}`);
}

export function lowerCased(value: unknown): unknown {
  return typeof value === "string" ? value.trim().toLowerCase() : value;
}

/** The first few faults, a sentence each. */
export function describeFaults({ issues }: z.ZodError): string {
  return issues
    .slice(0, 4)
    .map(({ path, message }) => `${path.join(".") || "This"} ${message}.`)
    .join(" ");
}
