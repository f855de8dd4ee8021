import clsx from "clsx";
import { type ReactNode, useEffect, useSyncExternalStore } from "react";
import type { ApiError } from "@/lib/client/api";
import type { SaveState } from "@/lib/client/save-state";
import { counted } from "@/lib/formats/count";
import { SignInAgain } from "../ui/states";

function causeOf({ code, status, isPassing }: ApiError): string {
  if (code === "disk_full") return "Server's disk full";
  if (code === "database_down") return "Database down";
  if (status === 500) return "Server error";
  if (isPassing) return "Offline";
  return status === 401 ? "Signed out" : "Not saved";
}

function describe({ waiting, trouble }: SaveState["state"]): { words: string; colour: string } {
  if (waiting === 0) return { words: "Saved", colour: "text-good" };
  if (!trouble) return { words: "Saving…", colour: "text-muted" };
  return { words: `${causeOf(trouble)} · ${counted(waiting, "edit")} waiting`, colour: "text-warn" };
}

interface Props {
  saving: SaveState;
  /** False for someone who came by a link, and so cannot sign in again. */
  hasAccount?: boolean;
}

export function SaveStatus({ saving, hasAccount = true }: Props): ReactNode {
  const state = useSyncExternalStore(saving.subscribe, saving.getState, saving.getState);
  const { words, colour } = describe(state);

  useEffect(() => {
    // They would wait in this browser until the next visit, which the person may not know.
    function askFirst(event: BeforeUnloadEvent): void {
      if (saving.state.waiting > 0) event.preventDefault();
    }
    const retry = (): void => saving.flush();
    // Someone may have signed in again since the last attempt.
    retry();
    const listening = new AbortController();
    window.addEventListener("beforeunload", askFirst, listening);
    window.addEventListener("online", retry, listening);
    window.addEventListener("focus", retry, listening);
    return () => listening.abort();
  }, [saving]);

  return (
    <>
      <span
        data-testid="save-status"
        aria-live={state.trouble ? "polite" : "off"}
        title={state.trouble ? `${state.trouble.message} Your edits are kept in this browser.` : undefined}
        className={clsx("flex min-w-20 items-center gap-1.5 px-1 text-sm", colour)}
      >
        <span aria-hidden className="size-2 rounded-full bg-current" />
        {words}
      </span>
      {hasAccount && state.waiting > 0 && state.trouble?.isPassing === false && <SignInAgain />}
    </>
  );
}
