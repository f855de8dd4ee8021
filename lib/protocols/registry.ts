import { blueprint } from "./blueprint/protocol";
import type { Protocol } from "./protocol";

const PROTOCOLS: readonly Protocol[] = [blueprint];

export const DEFAULT_PROTOCOL: Protocol = blueprint;

export function protocolById(id: string): Protocol {
  const protocol = PROTOCOLS.find((candidate) => candidate.id === id);
  if (!protocol) throw new Error(`This version of Undertone has no protocol "${id}".`);
  return protocol;
}
