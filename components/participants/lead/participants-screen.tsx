"use client";

import { useQuery } from "@tanstack/react-query";
import { Link2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { ReachNotice } from "@/components/account/reach-notice";
import { Button } from "@/components/ui/button";
import { EmptyState, Loaded } from "@/components/ui/states";
import { api } from "@/lib/client/api";
import { projectKey } from "@/lib/client/queries";
import type { LinkList } from "@/lib/pipeline/participants/links";
import type { RollEntry } from "@/lib/pipeline/participants/roll";
import type { ProjectView } from "@/lib/pipeline/projects";
import { protocolById } from "@/lib/protocols/registry";
import { ErasureSection } from "./erasure";
import { LinkCard } from "./link-card";
import { LinkDialog, type LinkInHand } from "./link-dialog";
import { Roll } from "./roll";

const POLL_MS = 15_000;

export function ParticipantsScreen({
  project: { id: projectId, protocol },
}: {
  project: ProjectView;
}): ReactNode {
  const noun = protocolById(protocol).nouns.item;
  const [inHand, setInHand] = useState<LinkInHand>();
  const list = useQuery({
    queryKey: projectKey(projectId, "study-links"),
    queryFn: () => api<LinkList>("GET", `/projects/${projectId}/study-links`),
    refetchInterval: POLL_MS,
  });
  const roll = useQuery({
    queryKey: projectKey(projectId, "participants"),
    queryFn: () => api<RollEntry[]>("GET", `/projects/${projectId}/participants`),
    refetchInterval: POLL_MS,
  });

  function screen({ links, writing }: LinkList): ReactNode {
    const makers = (
      <>
        {writing && (
          <Button variant="primary" onClick={() => setInHand({ role: "author" })}>
            New link for authors
          </Button>
        )}
        <Button onClick={() => setInHand({ role: "observer" })}>New link for observers</Button>
      </>
    );
    return (
      <>
        {links.length > 0 ? (
          <div className="flex flex-wrap gap-2">{makers}</div>
        ) : (
          <div className="card">
            <EmptyState
              icon={Link2}
              title="No study link yet"
              text={`People take part through a link, with no account: they consent, write or rate ${noun}s, and get a completion code. It works with Prolific.`}
            >
              {makers}
            </EmptyState>
          </div>
        )}
        {links.length > 0 && <ReachNotice />}
        {links.map((link) => (
          <LinkCard
            key={link.id}
            {...{ projectId, link, noun }}
            entries={roll.data?.filter(({ linkId, isTrial }) => linkId === link.id && !isTrial)}
            onEdit={() => setInHand(link)}
          />
        ))}
        {links.length > 0 && (
          <Loaded query={roll}>{(entries) => <Roll {...{ projectId, entries, links, noun }} />}</Loaded>
        )}
        {inHand && (
          <LinkDialog {...{ projectId, noun, writing }} link={inHand} onClose={() => setInHand(undefined)} />
        )}
      </>
    );
  }

  return (
    <>
      <Loaded query={list}>{screen}</Loaded>
      <ErasureSection projectId={projectId} />
    </>
  );
}
