"use client";

import { useQueryClient } from "@tanstack/react-query";
import { usePathname, useRouter } from "next/navigation";
import { type ReactNode, useEffect, useEffectEvent, useState, useSyncExternalStore } from "react";
import { dropLateClashes, type Leftover, sendLeftovers } from "@/lib/client/leftovers";
import { wordOnLeftover } from "@/lib/client/outcome-words";
import { SaveState } from "@/lib/client/save-state";
import { counted } from "@/lib/formats/count";
import { Button } from "../ui/button";
import { Notice } from "../ui/notice";

/** Sends what an earlier visit left in this browser, from any page. It shows only when something goes wrong. */
export function LeftoverEdits({ userId }: { userId: string }): ReactNode {
  const router = useRouter();
  const queries = useQueryClient();
  const [saving] = useState(() => new SaveState());
  const { waiting, trouble } = useSyncExternalStore(saving.subscribe, saving.getState, saving.getState);
  const [messages, setMessages] = useState<string[]>([]);
  // The workbench sends them itself, since it must know their outcomes before it opens a clip.
  const isAtWorkbench = usePathname().endsWith("/annotate");

  const onSent = useEffectEvent((leftovers: Leftover[]) => {
    const words = leftovers.flatMap((leftover) => wordOnLeftover(leftover) ?? []);
    if (words.length > 0) setMessages((earlier) => [...new Set([...earlier, ...words])]);
    if (leftovers.some(({ edit }) => edit.change.type === "submit" || edit.change.type === "skip")) {
      // The page was made before these clips were handed in.
      router.refresh();
      void queries.invalidateQueries();
    }
    void dropLateClashes(userId, leftovers).catch(() => undefined);
  });

  useEffect(() => {
    if (isAtWorkbench || saving.state.waiting > 0) return;
    void sendLeftovers(userId, saving).then((leftovers) => onSent(leftovers));
  }, [isAtWorkbench, userId, saving]);

  const isHeldUp = trouble !== null && waiting > 0 && !isAtWorkbench;
  if (!isHeldUp && messages.length === 0) return null;
  const dismiss = (
    <Button small onClick={() => setMessages([])}>
      Dismiss
    </Button>
  );
  return (
    <aside aria-label="Earlier edits" className="fixed right-4 bottom-14 z-40 flex max-w-md flex-col gap-1.5">
      {isHeldUp && (
        <Notice tone="warn">
          {counted(waiting, "edit")} waiting in this browser. {trouble.message}
        </Notice>
      )}
      {messages.length > 0 && (
        <Notice tone="warn" actions={dismiss}>
          {messages.join("\n")}
        </Notice>
      )}
    </aside>
  );
}
