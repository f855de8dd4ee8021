"use client";

import { type ReactNode, useState } from "react";
import { keepFocus } from "./button";
import { Dialog } from "./dialog";
import { Kbd } from "./kbd";
import { type Shortcut, useShortcuts } from "./shortcuts";

type Groups = Readonly<Record<string, readonly Shortcut[]>>;

function KeyList({ groups, onClose }: { groups: Groups; onClose: () => void }): ReactNode {
  return (
    <Dialog
      title="Keys"
      intro="None of them fires while you type. On a Mac, ⌘ stands for Ctrl."
      wide
      onClose={onClose}
    >
      <div className="gap-6 text-sm sm:columns-2">
        {Object.entries(groups).map(([name, shortcuts]) => (
          <section key={name} className="mb-3 break-inside-avoid">
            <h3 className="mb-0.5 text-xs font-semibold tracking-wide text-accent uppercase">{name}</h3>
            <dl>
              {shortcuts.map(({ shown, does }) => (
                <div key={shown} className="flex gap-2 py-px">
                  <dt className="w-23 shrink-0 font-medium">{shown}</dt>
                  <dd className="text-muted">{does}</dd>
                </div>
              ))}
            </dl>
          </section>
        ))}
      </div>
    </Dialog>
  );
}

/** Binds a screen's keys and shows them, so that what is listed is always what works. */
export function KeyBar({ groups }: { groups: Groups }): ReactNode {
  const [listed, setListed] = useState(false);
  const shortcuts = Object.values(groups).flat();
  useShortcuts([
    ...shortcuts,
    { keys: ["?"], shown: "?", does: "List the keys", run: () => setListed(true) },
  ]);

  return (
    <footer className="isolate flex h-8 shrink-0 items-center gap-4 border-t bg-card px-4 text-xs whitespace-nowrap text-muted">
      <div aria-hidden className="flex h-6 min-w-0 flex-1 flex-wrap gap-x-4 overflow-hidden">
        {shortcuts
          .filter((shortcut) => shortcut.hint)
          .map(({ shown, hint }) => (
            <span key={shown} className="flex h-6 items-center gap-1.5">
              <Kbd>{shown}</Kbd>
              {hint}
            </span>
          ))}
      </div>
      <button
        type="button"
        onMouseDown={keepFocus}
        onClick={() => setListed(true)}
        className="flex h-6 items-center gap-1.5 rounded hover:text-ink"
      >
        <Kbd>?</Kbd>
        all keys
      </button>
      {listed && <KeyList groups={groups} onClose={() => setListed(false)} />}
    </footer>
  );
}
