import { appraisal } from "./appraisal/protocol";
import { blueprint } from "./blueprint/protocol";
import { expression } from "./expression/protocol";
import type { Protocol } from "./protocol";

/** By id, in the order in which they are offered. */
export const PROTOCOLS = new Map<string, Protocol>(
  [blueprint, appraisal, expression].map((protocol) => [protocol.id, protocol]),
);

export const DEFAULT_PROTOCOL: Protocol = blueprint;

export function protocolById(id: string): Protocol {
  const protocol = PROTOCOLS.get(id);
  if (!protocol) throw new Error(`This version of Undertone has no protocol "${id}".`);
  return protocol;
}
