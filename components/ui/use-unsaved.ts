import { type Dispatch, type SetStateAction, useEffect, useState } from "react";

function readKept(key: string): unknown {
  try {
    return JSON.parse(sessionStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

function keep(key: string, unsaved: object | null): void {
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
function warnBeforeLink(event: MouseEvent, what: string): void {
  const link = event.target instanceof Element ? event.target.closest("a") : null;
  const staysHere = event.ctrlKey || event.metaKey || event.shiftKey || link?.target === "_blank";
  const warning = `Your changes to ${what} are not saved. Leave anyway?`;
  if (!link || staysHere || link.href === location.href || window.confirm(warning)) return;
  event.preventDefault();
  event.stopPropagation();
}

/** Warns before the page is left. The Back button cannot be stopped, so the tab keeps the changes as well. */
export function useUnsaved<T extends object>(
  key: string,
  what: string,
): [T | null, Dispatch<SetStateAction<T | null>>] {
  const [unsaved, setUnsaved] = useState(() => readKept(key) as T | null);
  useEffect(() => keep(key, unsaved), [key, unsaved]);

  const isUnsaved = unsaved !== null;
  useEffect(() => {
    if (!isUnsaved) return;
    const onClick = (event: MouseEvent): void => warnBeforeLink(event, what);
    window.addEventListener("beforeunload", warnBeforeUnload);
    window.addEventListener("click", onClick, true);
    return () => {
      window.removeEventListener("beforeunload", warnBeforeUnload);
      window.removeEventListener("click", onClick, true);
    };
  }, [isUnsaved, what]);

  return [unsaved, setUnsaved];
}
