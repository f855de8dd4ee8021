import type { Protocol } from "./protocol";

/** Someone asked a project for what its protocol does not do. */
class PartMissing extends Error {
  override readonly name = "PartMissing";
}

/** By name, not `instanceof`: Next bundles a copy of this module for each of its layers. */
export function isPartMissing(error: unknown): error is Error {
  return error instanceof Error && error.name === "PartMissing";
}

/** A protocol's entry in a table of parts that only the server loads. `what` follows "has no". */
export function partOf<Part>(
  parts: Readonly<Partial<Record<string, Part>>>,
  { id }: Pick<Protocol, "id">,
  what: string,
): Part {
  const part = parts[id];
  if (!part) throw new PartMissing(`The ${id} protocol has no ${what}.`);
  return part;
}
