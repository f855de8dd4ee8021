"use client";

import { type ReactNode, useState } from "react";
import { keepFocus } from "./button";
import { Dialog } from "./dialog";
import { Kbd } from "./kbd";
import { type Shortcut, useShortcuts } from "./shortcuts";

/** Binds a screen's keys and shows them, so that what is listed is always what works. */
export function KeyBar({
  shortcuts,
  paused,
}: {
  shortcuts: readonly Shortcut[];
  paused?: boolean;
}): ReactNode {
  const [listed, setListed] = useState(false);
  const all = [...shortcuts, { keys: ["?"], shown: "?", does: "List the keys", run: () => setListed(true) }];
  useShortcuts(paused ? [] : all);

  return (
    <footer className="flex h-8 shrink-0 items-center gap-4 overflow-hidden border-t bg-card px-4 text-xs whitespace-nowrap text-muted">
      {shortcuts
        .filter((shortcut) => shortcut.hint)
        .map(({ shown, hint }) => (
          <span key={shown} aria-hidden className="flex items-center gap-1.5">
            <Kbd>{shown}</Kbd>
            {hint}
          </span>
        ))}
      <button
        type="button"
        onMouseDown={keepFocus}
        onClick={() => setListed(true)}
        className="ml-auto flex h-6 items-center gap-1.5 rounded hover:text-ink"
      >
        <Kbd>?</Kbd>
        all keys
      </button>
      {listed && (
        <Dialog title="Keys" intro="On a Mac, ⌘ stands for Ctrl." wide onClose={() => setListed(false)}>
          <dl className="gap-8 text-sm sm:columns-2">
            {all.map(({ shown, does }) => (
              <div key={shown} className="flex break-inside-avoid gap-3 py-1">
                <dt className="w-22 shrink-0 font-medium">{shown}</dt>
                <dd className="text-muted">{does}</dd>
              </div>
            ))}
          </dl>
        </Dialog>
      )}
    </footer>
  );
}
