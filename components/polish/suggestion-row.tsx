"use client";

import clsx from "clsx";
import { type ReactNode, useEffect, useRef } from "react";
import type { Suggestion } from "@/lib/pipeline/polish/sheet";
import { WordDiff } from "../chain/word-diff";
import { Badge } from "../ui/badge";
import { Button, keepFocus } from "../ui/button";
import { Notice } from "../ui/notice";
import type { Polishing } from "./use-polish";

interface Props {
  suggestion: Suggestion;
  polishing: Polishing;
}

function Actions({ suggestion, polishing }: Props): ReactNode {
  const { state } = suggestion;
  const button = (name: string, to: Parameters<Polishing["decide"]>[1]): ReactNode => (
    <Button small onMouseDown={keepFocus} onClick={() => polishing.decide(suggestion, to)}>
      {name}
    </Button>
  );
  switch (state) {
    case "pending":
      return (
        <>
          {button("Accept", "accepted")}
          {button("Decline", "declined")}
        </>
      );
    case "outdated":
      return <Badge tone="warn">Outdated</Badge>;
    default:
      return (
        <>
          {state === "accepted" ? <Badge tone="good">Accepted</Badge> : <Badge>Declined</Badge>}
          {button("Take back", "pending")}
        </>
      );
  }
}

export function SuggestionRow({ suggestion, polishing }: Props): ReactNode {
  const { id, label, before, after, state, findings } = suggestion;
  const isCurrent = polishing.current?.id === id;
  const row = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (isCurrent) row.current?.scrollIntoView({ block: "nearest" });
  }, [isCurrent]);

  return (
    <li
      ref={row}
      aria-label={label}
      aria-current={isCurrent || undefined}
      className={clsx(
        "grid scroll-my-16 items-start gap-x-4 gap-y-1 border-t px-4 py-2.5 last:rounded-b-xl sm:grid-cols-[8rem_1fr_10rem]",
        isCurrent && "ring-2 ring-accent ring-inset",
      )}
    >
      <span className="font-medium">{label}</span>
      <div className="flex min-w-0 flex-col gap-1" onClick={() => polishing.choose(id)}>
        <p className="user-text">
          {state === "pending" || isCurrent ? (
            <WordDiff before={before} after={after} />
          ) : state === "accepted" ? (
            after
          ) : (
            before
          )}
        </p>
        {state === "outdated" && (
          <p className="text-xs text-muted">The text or the answer language has changed since.</p>
        )}
        {findings.map((finding) => (
          <Notice key={finding} small tone="warn">
            {finding}
          </Notice>
        ))}
      </div>
      <div className="flex items-center justify-end gap-1.5">
        <Actions suggestion={suggestion} polishing={polishing} />
      </div>
    </li>
  );
}
