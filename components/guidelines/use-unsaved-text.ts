import { type Dispatch, type SetStateAction, useEffect, useState } from "react";

export interface UnsavedText {
  text: string;
  /** The version that it was written on. */
  basedOn: number;
}

const WARNING = "Your changes to the guidelines are not saved. Leave anyway?";

function readKept(key: string): UnsavedText | null {
  try {
    return JSON.parse(sessionStorage.getItem(key) ?? "null") as UnsavedText | null;
  } catch {
    return null;
  }
}

function keep(key: string, unsaved: UnsavedText | null): void {
  try {
    if (unsaved) sessionStorage.setItem(key, JSON.stringify(unsaved));
    else sessionStorage.removeItem(key);
  } catch {
    // Storage is off or full. The warning before leaving still stands.
  }
}

function warnBeforeUnload(event: BeforeUnloadEvent): void {
  event.preventDefault();
}

/** A link within the site unloads nothing, so the browser would not ask. */
function warnBeforeLink(event: MouseEvent): void {
  const link = event.target instanceof Element ? event.target.closest("a") : null;
  const staysHere = event.ctrlKey || event.metaKey || event.shiftKey || link?.target === "_blank";
  if (!link || staysHere || link.href === location.href || window.confirm(WARNING)) return;
  event.preventDefault();
  event.stopPropagation();
}

/** Warns before the page is left. The Back button cannot be stopped, so the tab keeps the text as well. */
export function useUnsavedText(
  key: string,
): [UnsavedText | null, Dispatch<SetStateAction<UnsavedText | null>>] {
  const [unsaved, setUnsaved] = useState(() => readKept(key));
  useEffect(() => keep(key, unsaved), [key, unsaved]);

  const isUnsaved = unsaved !== null;
  useEffect(() => {
    if (!isUnsaved) return;
    window.addEventListener("beforeunload", warnBeforeUnload);
    window.addEventListener("click", warnBeforeLink, true);
    return () => {
      window.removeEventListener("beforeunload", warnBeforeUnload);
      window.removeEventListener("click", warnBeforeLink, true);
    };
  }, [isUnsaved]);

  return [unsaved, setUnsaved];
}
