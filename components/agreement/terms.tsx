"use client";

import { createContext, type ReactNode, use } from "react";
import { DEFAULT_PROTOCOL, protocolById } from "@/lib/protocols/registry";

const ProtocolId = createContext(DEFAULT_PROTOCOL.id);

export function InTermsOf({ protocol, children }: { protocol: string; children: ReactNode }): ReactNode {
  return <ProtocolId value={protocol}>{children}</ProtocolId>;
}

/** What the project calls the things that people agree on. A study has no drafts, and one episode an item. */
export function useTerms(): { item: string; episode: string; isAdjudicated: boolean } {
  const { nouns, procedure } = protocolById(use(ProtocolId));
  const { isAdjudicated } = procedure;
  return { item: nouns.item, episode: isAdjudicated ? "chain" : nouns.item, isAdjudicated };
}
