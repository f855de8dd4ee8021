import clsx from "clsx";
import { type ReactNode, useEffect, useSyncExternalStore } from "react";
import type { Outbox, OutboxState } from "@/lib/client/outbox";
import { counted } from "@/lib/formats/count";
import { SignInAgain } from "../ui/states";

function describe({ waiting, trouble }: OutboxState): { words: string; colour: string } {
  if (waiting.length === 0) return { words: "Saved", colour: "text-good" };
  if (!trouble) return { words: "Saving…", colour: "text-muted" };
  return {
    words: `${trouble.isPassing ? "Offline" : "Signed out"} · ${counted(waiting.length, "edit")} waiting`,
    colour: "text-warn",
  };
}

export function SaveStatus({ outbox }: { outbox: Outbox }): ReactNode {
  const state = useSyncExternalStore(outbox.subscribe, outbox.getState);
  const { words, colour } = describe(state);

  useEffect(() => {
    function askFirst(event: BeforeUnloadEvent): void {
      if (outbox.state.waiting.length > 0) event.preventDefault();
    }
    window.addEventListener("beforeunload", askFirst);
    return () => window.removeEventListener("beforeunload", askFirst);
  }, [outbox]);

  return (
    <>
      <span
        data-testid="save-status"
        aria-live={state.trouble ? "polite" : "off"}
        title={state.trouble?.message}
        className={clsx("flex min-w-20 items-center gap-1.5 px-1 text-sm", colour)}
      >
        <span aria-hidden className="size-2 rounded-full bg-current" />
        {words}
      </span>
      {state.trouble && !state.trouble.isPassing && <SignInAgain />}
    </>
  );
}
