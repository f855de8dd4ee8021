import type { PolishDecision } from "@/lib/pipeline/polish/decide";
import type { Shortcut } from "../ui/shortcuts";
import type { Polishing } from "./use-polish";

export function polishKeys({ current, decide, undo, move, turn }: Polishing): Record<string, Shortcut[]> {
  const deciding = (state: PolishDecision) => () => current && decide(current, state);
  return {
    Deciding: [
      {
        keys: ["enter"],
        shown: "Enter",
        does: "Accept the wording",
        hint: "accept",
        run: deciding("accepted"),
      },
      { keys: ["x"], shown: "X", does: "Decline it", hint: "decline", run: deciding("declined") },
      { keys: ["mod+z"], shown: "Ctrl Z", does: "Undo the last decision", hint: "undo", run: undo },
    ],
    Moving: [
      {
        keys: ["arrowup", "arrowdown"],
        shown: "↑ ↓",
        does: "Previous or next text",
        hint: "text",
        repeats: true,
        run: (key) => move(key === "arrowup" ? -1 : 1),
      },
      {
        keys: ["arrowleft", "arrowright"],
        shown: "← →",
        does: "Previous or next clip",
        hint: "clip",
        run: (key) => turn(key === "arrowleft" ? -1 : 1),
      },
    ],
  };
}
