import type { ReactNode } from "react";
import { keepFocus } from "../ui/button";

interface Props<Name> {
  names: readonly Name[];
  shown: Name;
  onShow: (name: Name) => void;
}

/** Chooses what the card under the timeline holds. */
export function PanelTabs<Name extends string>({ names, shown, onShow }: Props<Name>): ReactNode {
  return names.map((name) => (
    <button
      key={name}
      type="button"
      aria-pressed={name === shown}
      onMouseDown={keepFocus}
      onClick={() => onShow(name)}
      className="h-6 rounded px-1.5 font-medium text-muted aria-pressed:text-ink"
    >
      {name}
    </button>
  ));
}
