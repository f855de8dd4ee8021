import { useMutation, useQuery, useQueryClient, type UseQueryResult } from "@tanstack/react-query";
import { useState } from "react";
import { api } from "@/lib/client/api";
import { projectKey } from "@/lib/client/queries";
import type { PolishDecision } from "@/lib/pipeline/polish/decide";
import type { PolishProgress } from "@/lib/pipeline/polish/progress";
import type { PolishSheet, Suggestion } from "@/lib/pipeline/polish/sheet";
import { whileActive } from "../runs/run-progress";

interface Decision {
  itemId: string;
  id: string;
  from: PolishDecision;
  state: PolishDecision;
}

export interface Polishing {
  progress: UseQueryResult<PolishProgress>;
  sheet: UseQueryResult<PolishSheet>;
  /** Undefined where no clip is open, because none has a suggestion waiting. */
  itemId: string | undefined;
  current: Suggestion | undefined;
  error: Error | null;
  canUndo: boolean;
  choose: (id: string) => void;
  move: (by: number) => void;
  turn: (by: number) => void;
  decide: (suggestion: Suggestion, state: PolishDecision) => void;
  undo: () => void;
}

function withState(sheet: PolishSheet, { id, state }: Decision): PolishSheet {
  const chains = sheet.chains.map((chain) => ({
    ...chain,
    suggestions: chain.suggestions.map((each) => (each.id === id ? { ...each, state } : each)),
  }));
  return { ...sheet, chains };
}

function withPendingCount(progress: PolishProgress, { itemId, from, state }: Decision): PolishProgress {
  const change = Number(state === "pending") - Number(from === "pending");
  const clips = progress.clips.map((clip) =>
    clip.id === itemId ? { ...clip, pending: clip.pending + change } : clip,
  );
  return { ...progress, clips };
}

function isPending({ state }: Suggestion): boolean {
  return state === "pending";
}

/** Decisions show at once and are sent in order. One that is refused brings its suggestion back, with the reason. */
export function usePolish(projectId: string): Polishing {
  const client = useQueryClient();
  const path = `/projects/${projectId}/polishing`;
  const key = projectKey(projectId, "polish");
  const [place, setPlace] = useState<{ itemId: string; id?: string }>();
  const [history, setHistory] = useState<Decision[]>([]);
  const [error, setError] = useState<Error | null>(null);

  const progress = useQuery({
    queryKey: [...key, "progress"],
    queryFn: () => api<PolishProgress>("GET", path),
    refetchInterval: ({ state }) => whileActive(state.data?.run),
  });
  const clips = progress.data?.clips ?? [];
  const firstWaiting = clips.find(({ pending }) => pending > 0);
  // Fixed at once, or a run at work could swap the clip under the reader's hand.
  if (!place && firstWaiting) setPlace({ itemId: firstWaiting.id });
  const itemId = place?.itemId;
  const sheet = useQuery({
    queryKey: [...key, itemId],
    queryFn: () => api<PolishSheet>("GET", `${path}/items/${itemId ?? ""}`),
    enabled: itemId !== undefined,
  });
  const suggestions = sheet.data?.chains.flatMap((chain) => chain.suggestions) ?? [];
  const current =
    suggestions.find(({ id }) => id === place?.id) ?? suggestions.find(isPending) ?? suggestions[0];

  /** A first fetch that is under way may have been read before the last decision, so it is given up. */
  async function refresh(): Promise<void> {
    await client.cancelQueries({ queryKey: key });
    await client.invalidateQueries({ queryKey: key });
  }

  const save = useMutation({
    mutationKey: key,
    scope: { id: "polish" },
    mutationFn: ({ id, state }: Decision) => api("PUT", `${path}/suggestions/${id}`, { body: { state } }),
    onError(refusal, decision) {
      setError(refusal);
      setPlace(decision);
      setHistory((earlier) => earlier.filter((each) => each !== decision));
    },
    onSettled() {
      // While others are on their way, the server's answer would show them undone.
      if (client.isMutating({ mutationKey: key }) === 1) void refresh();
    },
  });

  /** A fetch that is under way would put the old state back, so it is given up. */
  function showAtOnce<Data>(part: string, change: (shown: Data) => Data): void {
    const queryKey = [...key, part];
    const shown = client.getQueryData<Data>(queryKey);
    if (shown === undefined) return;
    void client.cancelQueries({ queryKey });
    client.setQueryData(queryKey, change(shown));
  }

  function send(decision: Decision): void {
    setError(null);
    showAtOnce<PolishSheet>(decision.itemId, (shown) => withState(shown, decision));
    showAtOnce<PolishProgress>("progress", (shown) => withPendingCount(shown, decision));
    save.mutate(decision);
  }

  /** The next that waits: further down, else further up, else on another clip. */
  function placeAfter(from: Decision): typeof place {
    const at = suggestions.findIndex(({ id }) => id === from.id);
    const next = [...suggestions.slice(at + 1), ...suggestions.slice(0, at)].find(isPending);
    if (next) return { itemId: from.itemId, id: next.id };
    const here = clips.findIndex(({ id }) => id === from.itemId);
    const clip = [...clips.slice(here + 1), ...clips.slice(0, here)].find(({ pending }) => pending > 0);
    return clip ? { itemId: clip.id } : from;
  }

  function decide({ id, state: from }: Suggestion, state: PolishDecision): void {
    if (itemId === undefined || from === "outdated" || from === state) return;
    const decision = { itemId, id, from, state };
    send(decision);
    setHistory([...history, decision]);
    setPlace(from === "pending" ? placeAfter(decision) : decision);
  }

  function undo(): void {
    const last = history.at(-1);
    if (!last) return;
    setHistory(history.slice(0, -1));
    send({ ...last, from: last.state, state: last.from });
    setPlace(last);
  }

  function choose(id: string | undefined): void {
    if (itemId !== undefined && id !== undefined) setPlace({ itemId, id });
  }

  function move(by: number): void {
    choose(suggestions[suggestions.findIndex((each) => each === current) + by]?.id);
  }

  function turn(by: number): void {
    const clip = clips[clips.findIndex(({ id }) => id === itemId) + by];
    if (clip) setPlace({ itemId: clip.id });
  }

  return {
    progress,
    sheet,
    itemId,
    current,
    error,
    canUndo: history.length > 0,
    choose,
    move,
    turn,
    decide,
    undo,
  };
}
