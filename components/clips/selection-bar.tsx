"use client";

import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { api } from "@/lib/client/api";
import type { ItemFilter } from "@/lib/pipeline/overview/item-filter";
import type { ItemRef } from "@/lib/pipeline/overview/item-list";
import { Button } from "../ui/button";
import { ErrorNotice } from "../ui/states";
import { ACTIONS, type ClipAction, fitFor } from "./clip-actions";

interface Props {
  projectId: string;
  filter: ItemFilter;
  /** How many clips match the filter. */
  total: number;
  selected: readonly ItemRef[];
  isPending: boolean;
  onSelect: (clips: readonly ItemRef[]) => void;
  onAct: (action: ClipAction) => void;
}

/** Offers the actions that fit any of the selected clips, each with how many it would take where that is not all. */
export function SelectionBar({
  projectId,
  filter,
  total,
  selected,
  isPending,
  onSelect,
  onAct,
}: Props): ReactNode {
  const selectAll = useMutation({
    mutationFn: () => api<ItemRef[]>("GET", `/projects/${projectId}/items/ids`, { query: filter }),
  });
  const offers = (Object.keys(ACTIONS) as ClipAction[])
    .map((action) => ({ action, count: fitFor(action, selected).length }))
    .filter(({ count }) => count > 0);
  return (
    <section aria-label="Selection" className="card flex flex-wrap items-center gap-2 px-4 py-2 shadow-lg">
      <span role="status" className="text-sm font-medium">
        {selected.length.toLocaleString("en")} selected
      </span>
      {selected.length < total && (
        <Button
          small
          variant="quiet"
          busy={selectAll.isPending}
          onClick={() => selectAll.mutate(undefined, { onSuccess: onSelect })}
        >
          Select all {total.toLocaleString("en")} that match
        </Button>
      )}
      <Button small variant="quiet" className="mr-auto" onClick={() => onSelect([])}>
        Clear
      </Button>
      {offers.map(({ action, count }) => (
        <Button key={action} small disabled={isPending} onClick={() => onAct(action)}>
          {ACTIONS[action].label}
          {count < selected.length && <span className="text-muted"> ({count.toLocaleString("en")})</span>}
        </Button>
      ))}
      <ErrorNotice error={selectAll.error} />
    </section>
  );
}
