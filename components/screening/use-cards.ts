import {
  type InfiniteData,
  useInfiniteQuery,
  type UseInfiniteQueryResult,
  useMutation,
  useQueryClient,
} from "@tanstack/react-query";
import { useEffect, useRef } from "react";
import { api } from "@/lib/client/api";
import { projectKey } from "@/lib/client/queries";
import type { CardPage, ScreeningCard, View } from "@/lib/pipeline/screening/grid";
import type { Overruling } from "@/lib/pipeline/screening/overrule";
import type { RunView } from "@/lib/pipeline/runs/runs";

type Pages = InfiniteData<CardPage>;

interface Change {
  id: string;
  overruling: Overruling;
}

export interface Cards {
  list: UseInfiniteQueryResult<Pages>;
  cards: ScreeningCard[];
  error: Error | null;
  overrule: (id: string, overruling: Overruling) => void;
  /** Tells which card it put back. */
  undo: (onUndone: (id: string) => void) => void;
}

function inverseOf(card: ScreeningCard, { keep, facets = {} }: Overruling): Overruling {
  const before = Object.keys(facets).map((key) => {
    const facet = card.facets[key];
    return [key, facet?.from === "person" ? (facet.value ?? "") : null] as const;
  });
  return { keep: keep === undefined ? undefined : card.keep, facets: Object.fromEntries(before) };
}

/** A card that is overruled stays where it is, even out of its view, so that the grid never shifts under the keys. */
export function useCards(projectId: string, view: View, run: RunView | null): Cards {
  const client = useQueryClient();
  const queryKey = projectKey(projectId, "screening cards", view);
  const list = useInfiniteQuery({
    queryKey,
    queryFn: ({ pageParam }) =>
      api<CardPage>("GET", `/projects/${projectId}/screening/items`, { query: { view, after: pageParam } }),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => page.next,
    refetchOnWindowFocus: false,
    gcTime: 0,
  });
  const { refetch } = list;
  const [done, isBusy] = [run?.done, run?.isBusy];
  useEffect(() => {
    if (done) void refetch({ cancelRefetch: !isBusy });
  }, [refetch, done, isBusy]);

  async function send({ id, overruling }: Change): Promise<void> {
    const card = await api<ScreeningCard>("PATCH", `/items/${id}/screening`, { body: overruling });
    const replaceIn = (page: CardPage): CardPage => ({
      ...page,
      cards: page.cards.map((each) => (each.id === id ? card : each)),
    });
    const replace = (): unknown =>
      client.setQueryData<Pages>(queryKey, (data) => data && { ...data, pages: data.pages.map(replaceIn) });
    replace();
    // A fetch that is under way would bring the card back as it was.
    const query = client.getQueryCache().find({ queryKey });
    if (query?.state.fetchStatus === "fetching")
      void query.promise?.then(
        () => setTimeout(replace),
        () => undefined,
      );
    void client.invalidateQueries({ queryKey: projectKey(projectId, "screening") });
  }

  const inverses = useRef<Change[]>([]);
  // One scope, so that changes reach the server in the order of the keys.
  const work = useMutation({ scope: { id: "screening" }, mutationFn: (task: () => Promise<void>) => task() });

  return {
    list,
    cards: list.data?.pages.flatMap((page) => page.cards) ?? [],
    error: work.error,
    overrule: (id, overruling) =>
      work.mutate(async () => {
        const pages = client.getQueryData<Pages>(queryKey)?.pages ?? [];
        const before = pages.flatMap((page) => page.cards).find((card) => card.id === id);
        await send({ id, overruling });
        if (before) inverses.current.push({ id, overruling: inverseOf(before, overruling) });
      }),
    undo: (onUndone) =>
      work.mutate(async () => {
        const last = inverses.current.at(-1);
        if (!last) return;
        await send(last);
        inverses.current.pop();
        onUndone(last.id);
      }),
  };
}
