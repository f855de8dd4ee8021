"use client";

import {
  keepPreviousData,
  useInfiniteQuery,
  useMutation,
  useQuery,
  useQueryClient,
} from "@tanstack/react-query";
import { Users } from "lucide-react";
import { type ReactNode, useDeferredValue, useState } from "react";
import { api } from "@/lib/client/api";
import { projectKey } from "@/lib/client/queries";
import { counted } from "@/lib/formats/count";
import type { Assigned } from "@/lib/pipeline/assignment/assign";
import type { BoardPage } from "@/lib/pipeline/assignment/board";
import type { Member } from "@/lib/team/members";
import { Button } from "../ui/button";
import { Notice } from "../ui/notice";
import { ShowMore } from "../ui/show-more";
import { EmptyState, ErrorNotice, Loading } from "../ui/states";
import { AssignDialog } from "./assign-dialog";
import { PlaceTable } from "./place-table";

function Result({ result: { assigned, passedOver } }: { result: Assigned }): ReactNode {
  const lines = passedOver.map(({ clip, why }) => `${clip} was passed over. ${why}`);
  return (
    <Notice tone={lines.length > 0 ? "warn" : "good"}>
      {[`${counted(assigned, "clip")} assigned.`, ...lines].join("\n")}
    </Notice>
  );
}

export function PlaceBoard({ projectId }: { projectId: string }): ReactNode {
  const client = useQueryClient();
  const [filter, setFilter] = useState({ search: "", userId: "", show: "all" });
  const [selected, setSelected] = useState<readonly string[]>([]);
  const [assigning, setAssigning] = useState<readonly string[]>();
  const [result, setResult] = useState<Assigned>();
  const path = `/projects/${projectId}`;
  const { search, userId, show } = useDeferredValue(filter);
  const query = { search: search.trim() || undefined, userId: userId || undefined, show };
  const list = useInfiniteQuery({
    queryKey: projectKey(projectId, "places", query),
    queryFn: ({ pageParam }) =>
      api<BoardPage>("GET", `${path}/places`, { query: { ...query, after: pageParam } }),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => page.next,
    placeholderData: keepPreviousData,
  });
  const { data: members = [] } = useQuery({
    queryKey: projectKey(projectId, "members"),
    queryFn: () => api<Member[]>("GET", `${path}/members`),
  });
  const refresh = (): Promise<void> =>
    client.invalidateQueries({ queryKey: projectKey(projectId, "places") });
  const change = useMutation({ mutationFn: (call: () => Promise<unknown>) => call(), onSettled: refresh });

  const clips = list.data?.pages.flatMap((page) => page.clips);
  const chosen = clips?.filter(({ id }) => selected.includes(id)) ?? [];
  const itemIds = chosen.map(({ id }) => id);
  const isPilot = chosen.length === 0 || chosen.some((clip) => !clip.isPilot);
  const control = "control h-8 w-auto! py-0! text-sm";

  return (
    <section aria-labelledby="places" className="flex flex-col gap-3">
      <h2 id="places" className="mt-2 text-lg font-semibold tracking-tight">
        Who has what
      </h2>
      <div className="flex flex-wrap items-center gap-2">
        <input
          type="search"
          aria-label="Find a clip"
          placeholder="Find a clip"
          maxLength={200}
          className={control}
          onChange={(event) => setFilter({ ...filter, search: event.target.value })}
        />
        <select
          aria-label="Person"
          className={control}
          onChange={(event) => setFilter({ ...filter, userId: event.target.value })}
        >
          <option value="">Everyone</option>
          {members.map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </select>
        <select
          aria-label="Clips"
          className={control}
          onChange={(event) => setFilter({ ...filter, show: event.target.value })}
        >
          <option value="all">All clips</option>
          <option value="unfinished">Unfinished</option>
          <option value="pilot">Pilot clips</option>
        </select>
        <Button className="ml-auto" disabled={chosen.length === 0} onClick={() => setAssigning(itemIds)}>
          Assign…
        </Button>
        <Button
          disabled={chosen.length === 0}
          onClick={() => change.mutate(() => api("PUT", `${path}/pilot`, { body: { itemIds, isPilot } }))}
        >
          {isPilot ? "Mark as pilot" : "Not pilot"}
        </Button>
        <Button onClick={() => setAssigning([])}>Second opinions on a sample…</Button>
      </div>
      {result && <Result result={result} />}
      <ErrorNotice error={change.error} />
      <ErrorNotice error={list.error} onRetry={list.refetch} />
      {list.isPending && <Loading />}
      {clips && (
        <div className="card overflow-x-auto">
          {clips.length > 0 ? (
            <PlaceTable {...{ projectId, clips, selected }} onSelect={setSelected} onChange={change.mutate} />
          ) : (
            <EmptyState
              icon={Users}
              title="No clips here"
              text="Clips are listed once they are drafted or opened, and match the filters above."
            />
          )}
        </div>
      )}
      <ShowMore list={list} />
      {assigning && (
        <AssignDialog
          {...{ projectId, members }}
          itemIds={assigning}
          onClose={() => setAssigning(undefined)}
          onDone={(assigned) => {
            setResult(assigned);
            setAssigning(undefined);
            setSelected([]);
            void refresh();
          }}
        />
      )}
    </section>
  );
}
