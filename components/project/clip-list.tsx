"use client";

import { useInfiniteQuery } from "@tanstack/react-query";
import { Film } from "lucide-react";
import Link from "next/link";
import { type ReactNode, useState } from "react";
import { api } from "@/lib/client/api";
import { isBusy, projectKey, useOverview } from "@/lib/client/queries";
import { formatTime } from "@/lib/formats/time";
import type { ItemPage, ItemRow } from "@/lib/pipeline/overview/item-list";
import type { ItemStage } from "@/lib/pipeline/overview/stages";
import { Badge, type Tone } from "../ui/badge";
import { Button, ButtonLink } from "../ui/button";
import { EmptyState, ErrorNotice, Loading } from "../ui/states";
import { DraftDialog } from "./draft-dialog";
import { DraftingProgress } from "./drafting-progress";

const BUSY_POLL_MS = 1500;
const IDLE_POLL_MS = 15_000;

const STAGES: Record<ItemStage, { name: string; tone: Tone }> = {
  converting: { name: "Converting", tone: "plain" },
  failed: { name: "Failed", tone: "bad" },
  undrafted: { name: "To draft", tone: "plain" },
  queued: { name: "In the queue", tone: "accent" },
  in_progress: { name: "In progress", tone: "warn" },
  in_review: { name: "In review", tone: "warn" },
  verified: { name: "Verified", tone: "good" },
  unsuitable: { name: "Unsuitable", tone: "plain" },
};

const COLUMNS = ["Clip", "Stage", "Length", "Subtitles", "Drafted", "Verified", "Annotator", "Active time"];

function Row({
  projectId,
  item,
  onDraft,
}: {
  projectId: string;
  item: ItemRow;
  onDraft: () => void;
}): ReactNode {
  const { stage } = item;
  return (
    <tr className="border-t align-baseline *:px-4 *:py-2.5">
      <th scope="row" className="text-left font-normal">
        <span className="user-text font-medium">{item.key}</span>
        {item.note && (
          <p
            className={`user-text mt-0.5 max-w-md text-xs ${stage === "unsuitable" ? "text-muted" : "text-bad"}`}
          >
            {item.note}
          </p>
        )}
        {item.skips.map(({ who, reason }, index) => (
          <p key={index} className="user-text mt-0.5 max-w-md text-xs text-warn">
            Skipped by <bdi>{who}</bdi>: {reason}
          </p>
        ))}
      </th>
      <td>
        <Badge tone={STAGES[stage].tone}>{STAGES[stage].name}</Badge>
      </td>
      <td className="text-muted tabular-nums">{item.duration !== null && formatTime(item.duration)}</td>
      <td className="text-muted">
        {item.languages.map((language) => language || "yes").join(", ") || "none"}
      </td>
      <td className="tabular-nums" title={item.drafter ?? undefined}>
        {item.drafter !== null && item.drafts}
      </td>
      <td className="tabular-nums">{stage === "verified" && item.verified}</td>
      <td className="text-muted">{item.annotator}</td>
      <td className="text-muted tabular-nums">{item.activeMs > 0 && formatTime(item.activeMs / 1000)}</td>
      <td className="text-right">
        {(stage === "undrafted" || stage === "queued") && (
          <Button small onClick={onDraft}>
            {item.drafter === null ? "Draft…" : "Draft again…"}
          </Button>
        )}
        {(stage === "verified" || stage === "unsuitable") && (
          <ButtonLink small href={`/projects/${projectId}/annotate?revise=${item.id}`}>
            Change chains
          </ButtonLink>
        )}
      </td>
    </tr>
  );
}

interface Props {
  projectId: string;
  isAdmin: boolean;
  stage: ItemStage | undefined;
}

function Filters({
  projectId,
  stage,
  counts,
}: Omit<Props, "isAdmin"> & { counts: Record<ItemStage, number> }): ReactNode {
  const present = (Object.keys(STAGES) as ItemStage[]).filter((each) => counts[each] > 0 || each === stage);
  return (
    <nav aria-label="Stage" className="flex flex-wrap gap-1 text-sm">
      {[undefined, ...present].map((each) => (
        <Link
          key={each ?? "all"}
          href={`/projects/${projectId}/clips${each ? `?stage=${each}` : ""}`}
          aria-current={each === stage || undefined}
          className="rounded-lg px-3 py-1.5 font-medium text-muted hover:text-ink aria-[current]:bg-ink aria-[current]:text-card"
        >
          {each ? `${STAGES[each].name} ${counts[each]}` : "All"}
        </Link>
      ))}
    </nav>
  );
}

export function ClipList({ projectId, isAdmin, stage }: Props): ReactNode {
  const overview = useOverview(projectId).data;
  const [drafting, setDrafting] = useState<ItemRow>();
  const busy = isBusy(overview);
  const list = useInfiniteQuery({
    // With `busy` in the key, the end of a run brings one last refresh.
    queryKey: projectKey(projectId, "items", stage, busy),
    queryFn: ({ pageParam }) =>
      api<ItemPage>("GET", `/projects/${projectId}/items`, { query: { stage, after: pageParam } }),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => page.next,
    refetchInterval: busy ? BUSY_POLL_MS : IDLE_POLL_MS,
    placeholderData: (previous) => previous,
  });
  const items = list.data?.pages.flatMap((page) => page.items);

  return (
    <>
      {overview && (
        <DraftingProgress
          projectId={projectId}
          run={overview.drafting}
          matters={overview.stages.undrafted + overview.stages.queued > 0}
        />
      )}
      {overview && overview.items > 0 && (
        <Filters projectId={projectId} stage={stage} counts={overview.stages} />
      )}
      <ErrorNotice error={list.error} onRetry={list.refetch} />
      {list.isPending && <Loading />}
      {items?.length === 0 && (
        <div className="card">
          <EmptyState
            icon={Film}
            title={stage ? "No clip is at this stage" : "No clips yet"}
            text="Import videos, with their subtitles beside them."
          >
            <ButtonLink variant="primary" href={`/projects/${projectId}/import`}>
              Import
            </ButtonLink>
          </EmptyState>
        </div>
      )}
      {items && items.length > 0 && (
        <div className="card overflow-x-auto">
          <table className="w-full text-sm">
            <thead>
              <tr className="text-left text-xs text-muted *:px-4 *:py-2.5 *:font-medium">
                {COLUMNS.map((name) => (
                  <th key={name}>{name}</th>
                ))}
                <td />
              </tr>
            </thead>
            <tbody>
              {items.map((item) => (
                <Row key={item.id} projectId={projectId} item={item} onDraft={() => setDrafting(item)} />
              ))}
            </tbody>
          </table>
        </div>
      )}
      {list.hasNextPage && (
        <Button
          className="self-center"
          busy={list.isFetchingNextPage}
          onClick={() => void list.fetchNextPage()}
        >
          Show more
        </Button>
      )}
      {drafting && (
        <DraftDialog
          projectId={projectId}
          isAdmin={isAdmin}
          scopes={[{ which: "all", itemIds: [drafting.id], label: drafting.key }]}
          undrafted={drafting.stage === "undrafted" ? 1 : 0}
          onClose={() => setDrafting(undefined)}
        />
      )}
    </>
  );
}
