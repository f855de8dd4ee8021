"use client";

import { type KeyboardEvent, type ReactNode, useRef, useState } from "react";
import type { Facet } from "@/lib/protocols/screener";
import { WatchDialog, type Watched } from "../clips/watch-dialog";
import { KeyBar } from "../ui/key-bar";
import type { Shortcut } from "../ui/shortcuts";
import { ShowMore } from "../ui/show-more";
import { ErrorNotice } from "../ui/states";
import { Card } from "./screening-card";
import type { Cards } from "./use-cards";

/** The next page is fetched when the keys come this close to the end. */
const LOOK_AHEAD = 12;

export function CardGrid({
  list,
  cards,
  error,
  overrule,
  undo,
  facets,
}: Cards & { facets: readonly Facet[] }): ReactNode {
  const grid = useRef<HTMLUListElement>(null);
  const [currentId, setCurrentId] = useState<string>();
  const [watched, setWatched] = useState<Watched>();
  const placeOf = (id: string | undefined): number => cards.findIndex((card) => card.id === id);
  const place = Math.max(0, placeOf(currentId));
  const current = cards[place];

  function goTo(to: number): void {
    const card = grid.current?.children[Math.min(to, cards.length - 1)];
    if (card instanceof HTMLElement) card.focus();
    if (to >= cards.length - LOOK_AHEAD && list.hasNextPage && !list.isFetching) void list.fetchNextPage();
  }

  function move(key: string): void {
    const columns = grid.current ? getComputedStyle(grid.current).gridTemplateColumns.split(" ").length : 1;
    const steps: Record<string, number> = {
      arrowleft: -1,
      arrowright: 1,
      arrowup: -columns,
      arrowdown: columns,
    };
    goTo(place + (steps[key] ?? 0));
  }

  function decide(keep: boolean | null): void {
    if (current) overrule(current.id, { keep });
    if (keep !== null) goTo(place + 1);
  }

  function leaveSelect(event: KeyboardEvent): void {
    if (!(event.target instanceof HTMLSelectElement) || !["Enter", "Escape"].includes(event.key)) return;
    event.preventDefault();
    goTo(place);
  }

  const moving: Shortcut[] = [
    {
      keys: ["arrowleft", "arrowright", "arrowup", "arrowdown"],
      shown: "← ↑ ↓ →",
      does: "Another clip",
      hint: "move",
      repeats: true,
      run: move,
    },
    {
      keys: ["enter", "space"],
      shown: "Enter",
      does: "Watch the clip",
      hint: "watch",
      run: () => setWatched(current),
    },
  ];
  const deciding: Shortcut[] = [
    { keys: ["k"], shown: "K", does: "Keep it, and go on", hint: "keep", run: () => decide(true) },
    {
      keys: ["x"],
      shown: "X",
      does: "Screen it out, and go on",
      hint: "screen out",
      run: () => decide(false),
    },
    { keys: ["backspace"], shown: "Backspace", does: "Leave it to the model", run: () => decide(null) },
    ...facets.map(({ name }, index) => ({
      keys: [String(index + 1)],
      shown: String(index + 1),
      does: `Choose the ${name.toLowerCase()}; Enter goes back to the clip`,
      hint: name.toLowerCase(),
      run: () => grid.current?.children[place]?.querySelectorAll("select")[index]?.focus(),
    })),
    {
      keys: ["mod+z"],
      shown: "Ctrl+Z",
      does: "Undo",
      hint: "undo",
      run: () => undo((id) => goTo(placeOf(id))),
    },
  ];

  return (
    <>
      <ul
        ref={grid}
        aria-label="Clips"
        onKeyDown={leaveSelect}
        className="grid gap-3 sm:grid-cols-2 md:grid-cols-3 lg:grid-cols-4"
      >
        {cards.map((card) => (
          <Card
            key={card.id}
            {...{ card, facets }}
            isCurrent={card === current}
            onFocus={() => setCurrentId(card.id)}
            onWatch={() => setWatched(card)}
            onOverrule={(overruling) => overrule(card.id, overruling)}
          />
        ))}
      </ul>
      <ShowMore list={list} />
      <div className="fixed inset-x-0 bottom-0">
        <ErrorNotice error={error} />
        <KeyBar groups={{ Moving: moving, Deciding: deciding }} />
      </div>
      {watched && <WatchDialog clip={watched} onClose={() => setWatched(undefined)} />}
    </>
  );
}
