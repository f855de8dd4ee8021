"use client";

import { keepPreviousData, useInfiniteQuery } from "@tanstack/react-query";
import { SearchX } from "lucide-react";
import Link from "next/link";
import { type ReactNode, useDeferredValue, useState } from "react";
import { api } from "@/lib/client/api";
import { projectKey } from "@/lib/client/queries";
import { capitalized } from "@/lib/formats/count";
import type { ProjectView } from "@/lib/pipeline/projects";
import type { StudyItemPage, StudyItemRow } from "@/lib/pipeline/study/item-list";
import { protocolById } from "@/lib/protocols/registry";
import { Badge } from "../ui/badge";
import { ButtonLink } from "../ui/button";
import { SelectField, TextField } from "../ui/form";
import { ListFooter } from "../ui/show-more";
import { EmptyState, Loaded } from "../ui/states";
import { PROGRESS_WORDS } from "./progress-words";

function Row({ projectId, item }: { projectId: string; item: StudyItemRow }): ReactNode {
  const { label, tone } = PROGRESS_WORDS[item.progress];
  return (
    <tr className="border-t *:px-4 *:py-2.5">
      <td className="w-full max-w-0">
        <Link
          prefetch={false}
          href={`/projects/${projectId}/items/${item.id}`}
          className="link user-text font-medium"
        >
          {item.key}
        </Link>
        {item.opening && (
          <p dir="auto" className="truncate text-muted">
            {item.opening}
          </p>
        )}
        {item.failure && <p className="user-text text-bad">{item.failure}</p>}
      </td>
      <td className="whitespace-nowrap tabular-nums">
        {[item.hasAuthor && "Author", item.places > 0 && `${item.filled} of ${item.places}`]
          .filter(Boolean)
          .join(" + ") || "None"}
      </td>
      <td>
        <Badge tone={tone}>{label}</Badge>
      </td>
    </tr>
  );
}

function Table({
  projectId,
  noun,
  items,
}: {
  projectId: string;
  noun: string;
  items: StudyItemRow[];
}): ReactNode {
  return (
    <div className="card overflow-x-auto">
      <table className="w-full text-left text-sm">
        <thead className="text-muted">
          <tr className="*:px-4 *:py-2.5 *:font-medium">
            <th scope="col">{capitalized(noun)}</th>
            <th scope="col">Records</th>
            <th scope="col">State</th>
          </tr>
        </thead>
        <tbody>
          {items.map((item) => (
            <Row key={item.id} projectId={projectId} item={item} />
          ))}
        </tbody>
      </table>
    </div>
  );
}

export function StudyItemList({
  project,
  firstProgress = "",
}: {
  project: ProjectView;
  firstProgress?: string;
}): ReactNode {
  const { nouns, procedure } = protocolById(project.protocol);
  const [words, setWords] = useState("");
  const [progress, setProgress] = useState(firstProgress);
  const filter = { q: useDeferredValue(words).trim() || undefined, progress: progress || undefined };
  const list = useInfiniteQuery({
    queryKey: projectKey(project.id, "study items", filter),
    queryFn: ({ pageParam: after }) =>
      api<StudyItemPage>("GET", `/projects/${project.id}/study/items`, { query: { ...filter, after } }),
    initialPageParam: "",
    getNextPageParam: ({ next }) => next,
    select: ({ pages }) => ({ items: pages.flatMap(({ items }) => items), total: pages[0]?.total ?? 0 }),
    placeholderData: keepPreviousData,
  });
  const states = Object.entries(PROGRESS_WORDS).filter(
    ([state]) => procedure.medium === "video" || !["converting", "failed"].includes(state),
  );
  const nothing =
    (filter.q ?? filter.progress) ? (
      <EmptyState icon={SearchX} title="Nothing matches" text="Try other words, or another state." />
    ) : (
      <EmptyState icon={SearchX} title={`No ${nouns.item} yet`} text="They are listed here once they are in.">
        <ButtonLink href={`/projects/${project.id}/import`}>Import</ButtonLink>
      </EmptyState>
    );

  return (
    <>
      <div className="grid max-w-xl grid-cols-[2fr_1fr] gap-3">
        <TextField
          name="q"
          label="Search"
          type="search"
          maxLength={200}
          value={words}
          onChange={({ target }) => setWords(target.value)}
        />
        <SelectField
          name="progress"
          label="State"
          value={progress}
          onChange={({ target }) => setProgress(target.value)}
        >
          <option value="">All</option>
          {states.map(([state, { label }]) => (
            <option key={state} value={state}>
              {label}
            </option>
          ))}
        </SelectField>
      </div>
      <Loaded query={list}>
        {({ items, total }) =>
          total === 0 ? (
            <div className="card">{nothing}</div>
          ) : (
            <>
              <Table projectId={project.id} noun={nouns.item} items={items} />
              <ListFooter list={list} shown={items.length} total={total} noun={nouns.item} />
            </>
          )
        }
      </Loaded>
    </>
  );
}
