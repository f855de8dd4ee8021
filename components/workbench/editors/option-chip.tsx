import clsx from "clsx";
import type { MouseEvent, ReactNode } from "react";
import { keepFocus } from "@/components/ui/button";

interface Props {
  chosen: boolean;
  /** What the draft says. */
  drafted?: boolean;
  /** What Enter would choose. */
  pointed?: boolean;
  onChoose: () => void;
  children: ReactNode;
}

export function OptionChip({ chosen, drafted, pointed, onChoose, children }: Props): ReactNode {
  function choose(event: MouseEvent): void {
    event.stopPropagation();
    onChoose();
  }

  return (
    <button
      type="button"
      tabIndex={-1}
      aria-pressed={chosen}
      onMouseDown={keepFocus}
      onClick={choose}
      className={clsx(
        "inline-flex min-h-6 items-center gap-1 rounded-xl border px-2 text-left text-sm wrap-anywhere",
        chosen && "border-accent bg-accent text-card",
        !chosen &&
          (drafted ? "border-dashed border-accent bg-card text-accent" : "border-edge bg-card hover:bg-well"),
        pointed && "outline-2 outline-accent",
      )}
    >
      {children}
      {drafted && !chosen && <span className="text-xs">· draft</span>}
    </button>
  );
}
