import { useSyncExternalStore } from "react";
import type { Column } from "@/lib/pipeline/review/sheet";

const KEY = "undertone.review.hidesNames";

function subscribe(onChange: () => void): () => void {
  window.addEventListener("storage", onChange);
  return () => window.removeEventListener("storage", onChange);
}

export interface HiddenNames {
  hidden: boolean;
  toggle: () => void;
  nameOf: (column: Column) => string;
}

/** Remembered in this browser, so that no name flashes up on the next clip. */
export function useHiddenNames(columns: readonly Column[]): HiddenNames {
  const hidden = useSyncExternalStore(
    subscribe,
    () => localStorage.getItem(KEY) !== null,
    () => true,
  );
  const people = columns.filter(({ who }) => who !== null);
  return {
    hidden,
    toggle() {
      if (hidden) localStorage.removeItem(KEY);
      else localStorage.setItem(KEY, "");
      window.dispatchEvent(new StorageEvent("storage"));
    },
    nameOf(column) {
      if (column.who === null) return "Verified";
      return hidden ? `Annotator ${String.fromCodePoint(65 + people.indexOf(column))}` : column.who;
    },
  };
}
