"use client";

import { useInfiniteQuery } from "@tanstack/react-query";
import { ArrowRight, Scale } from "lucide-react";
import Link from "next/link";
import { type ReactNode, useState } from "react";
import { api } from "@/lib/client/api";
import { projectKey } from "@/lib/client/queries";
import type { QueuePage } from "@/lib/pipeline/review/queue";
import { Moment } from "../history/moment";
import { Badge, type Tone } from "../ui/badge";
import { Button, ButtonLink } from "../ui/button";
import { ShowMore } from "../ui/show-more";
import { EmptyState, ErrorNotice, Loading } from "../ui/states";

type Shown = keyof QueuePage["counts"];

const LISTS: [Shown, { name: string; empty: string }][] = [
  [
    "open",
    {
      name: "To review",
      empty: "A clip comes here when its annotators differ, when it is sampled, or when you reopen it.",
    },
  ],
  [
    "waiting",
    { name: "Waiting for an annotator", empty: "Work that you send back is listed here until it returns." },
  ],
  [
    "settled",
    { name: "Settled", empty: "Clips that a lead has settled are listed here, and can be reopened." },
  ],
];

const REASONS: Record<QueuePage["rows"][number]["reason"], { name: string; tone: Tone }> = {
  disputed: { name: "Annotators differ", tone: "warn" },
  sampled: { name: "Sampled", tone: "plain" },
  reopened: { name: "Reopened", tone: "accent" },
};

function Rows({
  projectId,
  rows,
  isOpen,
}: {
  projectId: string;
  rows: QueuePage["rows"];
  isOpen: boolean;
}): ReactNode {
  return (
    <table className="w-full text-sm">
      <thead>
        <tr className="text-left text-xs text-muted *:px-4 *:py-2.5 *:font-medium">
          {["Clip", "Why", ...(isOpen ? ["To verify", "Differences"] : []), "Since"].map((name) => (
            <th key={name}>{name}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(({ id, itemId, key, reason, episodes, disputes, at }) => (
          <tr key={id} className="border-t *:px-4 *:py-2.5">
            <th scope="row" className="text-left">
              <Link
                prefetch={false}
                href={`/projects/${projectId}/review?item=${itemId}`}
                className="link user-text"
              >
                {key}
              </Link>
            </th>
            <td>
              <Badge tone={REASONS[reason].tone}>{REASONS[reason].name}</Badge>
            </td>
            {isOpen && <td className="tabular-nums">{episodes}</td>}
            {isOpen && <td className="tabular-nums">{disputes}</td>}
            <td className="text-muted">
              <Moment at={at} />
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function ReviewQueue({ projectId }: { projectId: string }): ReactNode {
  const [show, setShow] = useState<Shown>("open");
  const list = useInfiniteQuery({
    queryKey: projectKey(projectId, "reviews", show),
    queryFn: ({ pageParam }) =>
      api<QueuePage>("GET", `/projects/${projectId}/reviews`, { query: { show, after: pageParam } }),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => page.next,
  });
  const counts = list.data?.pages[0]?.counts;
  const rows = list.data?.pages.flatMap((page) => page.rows);

  return (
    <>
      <div className="flex flex-wrap items-center gap-1.5">
        {LISTS.map(([id, { name }]) => (
          <Button
            key={id}
            variant="quiet"
            aria-pressed={id === show}
            className="aria-pressed:bg-well aria-pressed:text-ink"
            onClick={() => setShow(id)}
          >
            {name} <span className="font-normal tabular-nums">{counts?.[id]}</span>
          </Button>
        ))}
        <ButtonLink className="ml-auto" href={`/projects/${projectId}/polish`}>
          Polish or translate…
        </ButtonLink>
        {(counts?.open ?? 0) > 0 && (
          <ButtonLink variant="primary" href={`/projects/${projectId}/review`}>
            Review, worst first <ArrowRight aria-hidden />
          </ButtonLink>
        )}
      </div>
      <ErrorNotice error={list.error} onRetry={list.refetch} />
      {list.isPending && <Loading />}
      {rows && (
        <div className="card overflow-x-auto">
          {rows.length > 0 ? (
            <Rows projectId={projectId} rows={rows} isOpen={show === "open"} />
          ) : (
            <EmptyState
              icon={Scale}
              title="Nothing here"
              text={LISTS.find(([id]) => id === show)?.[1].empty}
            />
          )}
        </div>
      )}
      <ShowMore list={list} />
    </>
  );
}
