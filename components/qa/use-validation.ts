import { useMutation, useQuery, useQueryClient, type UseQueryResult } from "@tanstack/react-query";
import { useState } from "react";
import { api, ApiError } from "@/lib/client/api";
import { projectKey } from "@/lib/client/queries";
import type { Decision } from "@/lib/pipeline/qa/decide";
import type { DecidableState, PairCounts, PairView, ValidationSheet } from "@/lib/pipeline/qa/validation";

interface Page {
  sheet: ValidationSheet | null;
  counts: PairCounts;
}

interface Whereabouts {
  state: DecidableState;
  item?: string;
  step?: "next" | "previous";
}

interface Decided {
  /** The pair as it was. */
  pair: PairView;
  item: string;
}

export interface Validation {
  query: UseQueryResult<Page>;
  /** Which pairs one is going through. */
  state: DecidableState;
  pair: PairView | undefined;
  busy: boolean;
  error: Error | null;
  show: (state: DecidableState) => void;
  select: (pairId: string) => void;
  move: (step: 1 | -1) => void;
  decide: (decision: Omit<Decision, "hash">) => void;
  undo: () => void;
}

export function useValidation(projectId: string, firstItem: string | undefined): Validation {
  const client = useQueryClient();
  // `visit` makes every move a fresh request, also back to a clip just seen.
  const [where, setWhere] = useState<Whereabouts & { visit: number }>({
    state: "pending",
    item: firstItem,
    visit: 0,
  });
  const [selected, setSelected] = useState<string>();
  const [history, setHistory] = useState<Decided[]>([]);
  const { state, item, step } = where;
  const queryKey = projectKey(projectId, "validation", where);
  const query = useQuery({
    queryKey,
    queryFn: () => api<Page>("GET", `/projects/${projectId}/validation`, { query: { state, item, step } }),
    staleTime: "static",
    placeholderData: (previous) => previous,
  });
  const clipId = query.data?.sheet?.clip.id;
  const pairs = query.data?.sheet?.pairs ?? [];
  const inState = pairs.filter((each) => each.state === state);
  const pair =
    pairs.find(({ id }) => id === selected) ?? inState.at(step === "previous" ? -1 : 0) ?? pairs[0];

  function go(next: Whereabouts, pairId?: string): void {
    setWhere({ ...next, visit: where.visit + 1 });
    setSelected(pairId);
  }

  const mutation = useMutation({
    mutationFn: ({ id, ...body }: Decision & { id: string }) =>
      api<{ pair: PairView; counts: PairCounts }>("PUT", `/pairs/${id}/decision`, { body }),
    onError(error, { id }) {
      if (error instanceof ApiError && error.status === 409) go({ state, item: clipId }, id);
    },
  });
  const busy = mutation.isPending || query.isPlaceholderData;

  function advancePast(decided: PairView, counts: PairCounts): void {
    const index = pairs.findIndex(({ id }) => id === decided.id);
    const updated = pairs.with(index, decided);
    client.setQueryData<Page>(queryKey, (page) =>
      page?.sheet ? { counts, sheet: { ...page.sheet, pairs: updated } } : page,
    );
    const ahead = [...updated.slice(index + 1), ...(state === "pending" ? updated.slice(0, index) : [])];
    const next = ahead.find((each) => each.state === state);
    if (next) setSelected(next.id);
    else go({ state, item: clipId, step: "next" });
  }

  return {
    query,
    state,
    pair,
    busy,
    error: mutation.error,
    show: (next) => go({ state: next }),
    select: setSelected,
    move(by) {
      const next = pair && pairs[pairs.indexOf(pair) + by];
      if (next) setSelected(next.id);
      else if (!busy && query.data?.counts[state])
        go({ state, item: clipId, step: by === 1 ? "next" : "previous" });
    },
    decide(decision) {
      if (busy || !pair || !clipId) return;
      mutation.mutate(
        { id: pair.id, hash: pair.hash, ...decision },
        {
          onSuccess(result) {
            setHistory([...history, { pair, item: clipId }]);
            advancePast(result.pair, result.counts);
          },
        },
      );
    },
    undo() {
      const last = history.at(-1);
      if (busy || !last) return;
      const { id, hash, state: was, rewording, rejection, content } = last.pair;
      setHistory(history.slice(0, -1));
      mutation.mutate(
        { id, hash, state: was, wording: rewording ?? content.wording, reason: rejection ?? undefined },
        { onSuccess: () => go({ state, item: last.item }, id) },
      );
    },
  };
}
