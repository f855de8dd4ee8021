import { useState } from "react";
import type { ItemRef } from "@/lib/pipeline/overview/item-list";

export interface Selection {
  clips: ItemRef[];
  has: (id: string) => boolean;
  set: (clips: readonly ItemRef[]) => void;
  /** With Shift, every row from the one toggled before. */
  toggle: (id: string, withShift: boolean) => void;
}

/** It may hold clips beyond the rows, and empties when `filterKey` changes, so that no action reaches a hidden clip. */
export function useSelection(rows: readonly ItemRef[], filterKey: string): Selection {
  const [state, setState] = useState<{ filterKey: string; clips: readonly ItemRef[]; lastId?: string }>({
    filterKey,
    clips: [],
  });
  if (state.filterKey !== filterKey) setState({ filterKey, clips: [] });
  const byId = new Map(state.clips.map((clip) => [clip.id, clip]));
  // A row knows its clip's stage as it is now.
  for (const row of rows) if (byId.has(row.id)) byId.set(row.id, row);

  function toggle(id: string, withShift: boolean): void {
    const here = rows.findIndex((row) => row.id === id);
    const last = withShift ? rows.findIndex((row) => row.id === state.lastId) : -1;
    const from = last < 0 ? here : last;
    const next = new Map(byId);
    for (const row of rows.slice(Math.min(from, here), Math.max(from, here) + 1)) {
      if (byId.has(id)) next.delete(row.id);
      else next.set(row.id, row);
    }
    setState({ filterKey, clips: [...next.values()], lastId: id });
  }

  return {
    clips: [...byId.values()],
    has: (id) => byId.has(id),
    set: (clips) => setState({ filterKey, clips }),
    toggle,
  };
}
