"use client";

import { keepPreviousData, useInfiniteQuery } from "@tanstack/react-query";
import { Film, SearchX } from "lucide-react";
import { type ReactNode, useState } from "react";
import { api } from "@/lib/client/api";
import { isBusy, projectKey, useOverview } from "@/lib/client/queries";
import type { ItemPage } from "@/lib/pipeline/overview/item-list";
import { DraftingProgress } from "../project/drafting-progress";
import { ScreeningLink, ScreeningProgress, useScreening } from "../screening/screening-status";
import { ButtonLink } from "../ui/button";
import { ListFooter } from "../ui/show-more";
import { EmptyState, ErrorNotice, Loading } from "../ui/states";
import { useClipActions } from "./clip-actions";
import { ClipFilters, useClipFilter } from "./clip-filters";
import { ClipRow, COLUMNS } from "./clip-row";
import { SelectionBar } from "./selection-bar";
import { useSelection } from "./use-selection";
import { WatchDialog, type Watched } from "./watch-dialog";

const BUSY_POLL_MS = 1500;
const IDLE_POLL_MS = 15_000;

function NoClips({ projectId, isFiltered }: { projectId: string; isFiltered: boolean }): ReactNode {
  return (
    <div className="card">
      {isFiltered ? (
        <EmptyState icon={SearchX} title="No clip matches" text="Try fewer words, or another filter.">
          <ButtonLink href={`/projects/${projectId}/clips`}>Show all clips</ButtonLink>
        </EmptyState>
      ) : (
        <EmptyState icon={Film} title="No clips yet" text="Import videos, with their subtitles beside them.">
          <ButtonLink variant="primary" href={`/projects/${projectId}/import`}>
            Import
          </ButtonLink>
        </EmptyState>
      )}
    </div>
  );
}

function Head({
  isAllSelected,
  onSelectAll,
}: {
  isAllSelected: boolean;
  onSelectAll: () => void;
}): ReactNode {
  return (
    <thead>
      <tr className="text-left text-xs whitespace-nowrap text-muted *:px-2.5 *:py-2.5 *:font-medium">
        <td className="pl-4!">
          <input
            type="checkbox"
            aria-label="Select the clips shown"
            checked={isAllSelected}
            onChange={onSelectAll}
            className="block size-4"
          />
        </td>
        <td />
        {COLUMNS.map((name) => (
          <th key={name}>{name}</th>
        ))}
        <td />
      </tr>
    </thead>
  );
}

export function ClipList({ projectId, isAdmin }: { projectId: string; isAdmin: boolean }): ReactNode {
  const filter = useClipFilter();
  const overview = useOverview(projectId).data;
  const screening = useScreening(projectId).data;
  const busy = isBusy(overview) || screening?.run?.isBusy === true;
  const list = useInfiniteQuery({
    // With `busy` in the key, the end of a run brings one last refresh.
    queryKey: projectKey(projectId, "items", filter, busy),
    queryFn: ({ pageParam }) =>
      api<ItemPage>("GET", `/projects/${projectId}/items`, { query: { ...filter, after: pageParam } }),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => page.next,
    refetchInterval: busy ? BUSY_POLL_MS : IDLE_POLL_MS,
    placeholderData: keepPreviousData,
  });
  const items = list.data?.pages.flatMap((page) => page.items) ?? [];
  const total = list.data?.pages[0]?.total ?? 0;
  const selection = useSelection(items, JSON.stringify(filter));
  const actions = useClipActions(projectId, isAdmin, () => selection.set([]));
  const [watched, setWatched] = useState<Watched>();
  const isAllSelected = items.every(({ id }) => selection.has(id));

  return (
    <>
      <ScreeningProgress projectId={projectId} />
      {overview && (
        <DraftingProgress
          projectId={projectId}
          run={overview.drafting}
          matters={overview.stages.undrafted + overview.stages.queued > 0}
        />
      )}
      {overview && overview.items > 0 && (
        <ClipFilters filter={filter} overview={overview} facets={screening?.facets ?? []}>
          <ScreeningLink projectId={projectId} />
        </ClipFilters>
      )}
      <ErrorNotice error={list.error} onRetry={list.refetch} />
      {list.isPending && <Loading />}
      {list.data && total === 0 && (
        <NoClips projectId={projectId} isFiltered={Object.values(filter).some(Boolean)} />
      )}
      {items.length > 0 && (
        <div className="card overflow-x-auto" aria-busy={list.isPlaceholderData}>
          <table className="w-full text-sm">
            <Head
              isAllSelected={isAllSelected}
              onSelectAll={() => selection.set(isAllSelected ? [] : items)}
            />
            <tbody>
              {items.map((item) => (
                <ClipRow
                  key={item.id}
                  projectId={projectId}
                  item={item}
                  isSelected={selection.has(item.id)}
                  onSelect={(withShift) => selection.toggle(item.id, withShift)}
                  onWatch={setWatched}
                  onAct={(action) => actions.act(action, [item])}
                />
              ))}
            </tbody>
          </table>
        </div>
      )}
      {total > 0 && <ListFooter list={list} shown={items.length} total={total} noun="clip" />}
      <div className="sticky bottom-4 flex flex-col gap-2 empty:hidden">
        {actions.shown}
        {selection.clips.length > 0 && (
          <SelectionBar
            {...{ projectId, filter, total }}
            selected={selection.clips}
            isPending={actions.isPending}
            onSelect={selection.set}
            onAct={(action) => actions.act(action, selection.clips)}
          />
        )}
      </div>
      {watched && <WatchDialog clip={watched} onClose={() => setWatched(undefined)} />}
    </>
  );
}
