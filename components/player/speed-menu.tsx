"use client";

import { type ReactNode, useEffect, useRef, useState } from "react";
import { Button } from "../ui/button";
import { type Playback, usePlayback } from "./playback";
import { RATES } from "./playback-shortcuts";

/** Not a select, which would take the keyboard's focus from the form and keep the keys to itself. */
export function SpeedMenu({ playback }: { playback: Playback }): ReactNode {
  const rate = usePlayback(playback, (state) => state.rate);
  const [open, setOpen] = useState(false);
  const menuRef = useRef<HTMLDivElement>(null);

  useEffect(() => {
    const menu = menuRef.current;
    if (!open || !menu) return;
    const listening = new AbortController();
    const listen = { signal: listening.signal, capture: true };
    const onElsewhere = ({ target }: Event): void => {
      if (target instanceof Node && !menu.contains(target)) setOpen(false);
    };
    const onKeyDown = (event: KeyboardEvent): void => {
      if (event.key !== "Escape") return;
      event.stopPropagation();
      keepFocusOnOpener(menu);
      setOpen(false);
    };
    window.addEventListener("pointerdown", onElsewhere, listen);
    window.addEventListener("focusin", onElsewhere, listen);
    window.addEventListener("keydown", onKeyDown, listen);
    return () => listening.abort();
  }, [open]);

  function choose(chosen: number): void {
    playback.setPreferences({ rate: chosen });
    keepFocusOnOpener(menuRef.current);
    setOpen(false);
  }

  return (
    <div ref={menuRef} className="relative flex">
      <Button
        small
        variant="quiet"
        aria-label={`Speed: ${rate}×`}
        aria-expanded={open}
        title="Speed (< >)"
        className="w-10 tabular-nums"
        onClick={() => setOpen(!open)}
      >
        {rate}×
      </Button>
      {open && (
        <div
          role="group"
          aria-label="Speed"
          className="absolute bottom-full left-1/2 z-10 mb-2 flex -translate-x-1/2 flex-col rounded-lg border bg-card p-1 shadow-lg"
        >
          {RATES.map((each) => (
            <Button
              key={each}
              small
              variant="quiet"
              aria-pressed={each === rate}
              className="tabular-nums aria-pressed:bg-accent-soft aria-pressed:text-accent"
              onClick={() => choose(each)}
            >
              {each}×
            </Button>
          ))}
        </div>
      )}
    </div>
  );
}

/** The focus would be lost with the choice that has it. */
function keepFocusOnOpener(menu: HTMLElement | null): void {
  if (menu?.contains(document.activeElement)) menu.querySelector("button")?.focus();
}
