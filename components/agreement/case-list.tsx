"use client";

import { useInfiniteQuery } from "@tanstack/react-query";
import Link from "next/link";
import type { ReactNode } from "react";
import { api } from "@/lib/client/api";
import { projectKey } from "@/lib/client/queries";
import { capitalized, counted } from "@/lib/formats/count";
import { formatTime } from "@/lib/formats/time";
import type { Case, CasePage } from "@/lib/pipeline/agreement/cases";
import type { Field } from "@/lib/protocols/field";
import { shortName } from "../chain/short-name";
import { ValueView } from "../chain/value-view";
import { Badge } from "../ui/badge";
import { Notice } from "../ui/notice";
import { ShowMore } from "../ui/show-more";
import { ErrorNotice, Loading } from "../ui/states";
import type { Cell } from "./confusion-matrix";
import { FigureRow, FigureTable } from "./figure-table";
import { type Place, queryOf } from "./filter";
import { useTerms } from "./terms";

const TONES = { same: "good", overlapping: "warn", different: "bad" } as const;

function CaseRow({ projectId, field, shown }: { projectId: string; field: Field; shown: Case }): ReactNode {
  const { itemId, episodeId, clip, chain, answers, likeness } = shown;
  const { isAdjudicated } = useTerms();
  const search = new URLSearchParams({ item: itemId, ...(episodeId && { episode: episodeId }) });
  const name = [
    clip,
    chain.person && shortName(chain.person),
    chain.start !== undefined && formatTime(chain.start),
  ];
  const link = (
    <>
      <Link
        href={`/projects/${projectId}/${isAdjudicated ? `review?${search.toString()}` : `items/${itemId}`}`}
        prefetch={false}
        className="link user-text mr-2"
      >
        {name.filter(Boolean).join(" · ")}
      </Link>
      {likeness && <Badge tone={TONES[likeness]}>{likeness}</Badge>}
    </>
  );
  return (
    <FigureRow name={link}>
      {answers.map((answer, at) => (
        <td key={at} className="w-1/3 align-top">
          <p className="text-xs text-muted">
            <bdi>{answer.name}</bdi>
            {answer.blind && " · blind"}
          </p>
          <ValueView field={field} value={answer.value} roster={answer.roster} />
        </td>
      ))}
    </FigureRow>
  );
}

type Props = Place & { field: Field; title: string; cell?: Cell };

export function CaseList({ projectId, filter, field, title, cell }: Props): ReactNode {
  const { item, isAdjudicated } = useTerms();
  const list = useInfiniteQuery({
    queryKey: projectKey(projectId, "agreement", filter, field.key, "cases", cell),
    queryFn: ({ pageParam }) =>
      api<CasePage>("GET", `/projects/${projectId}/agreement/${encodeURIComponent(field.key)}/cases`, {
        query: { ...queryOf(filter), ...cell, from: String(pageParam) },
      }),
    initialPageParam: 0,
    getNextPageParam: (page) => page.next,
    refetchOnWindowFocus: false,
  });
  const pages = list.data?.pages ?? [];
  const { total = 0, withheld = 0 } = pages[0] ?? {};
  if (list.isPending) return <Loading />;
  return (
    <>
      <ErrorNotice error={list.error} onRetry={list.refetch} />
      {list.data && (
        <FigureTable
          title={title}
          note={counted(total, "pair")}
          columns={[isAdjudicated ? "Open in review" : capitalized(item), "One answer", "The other"]}
        >
          {pages
            .flatMap((page) => page.cases)
            .map((shown, at) => (
              <CaseRow key={at} projectId={projectId} field={field} shown={shown} />
            ))}
        </FigureTable>
      )}
      {withheld > 0 && (
        <Notice>
          Not listed: {counted(withheld, "pair")} on {item}s that you have yet to annotate.
        </Notice>
      )}
      <ShowMore list={list} />
    </>
  );
}
