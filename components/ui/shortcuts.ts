import { type KeyboardEvent as ReactKeyboardEvent, useEffect, useEffectEvent } from "react";

export interface Shortcut {
  /** As `keyName` spells them: `enter`, `shift+x`, `mod+z`, `?`. */
  keys: readonly string[];
  /** As people read them. */
  shown: string;
  does: string;
  /** Its word in the bar at the foot of the screen. */
  hint?: string;
  /** Whether holding the key repeats it. A verdict never does. */
  repeats?: boolean;
  /** Without it the key is only listed: the part of the screen that it acts on binds it. */
  run?: (key: string) => void;
}

/** Safari ends a composition before it sends the Enter that ended it, and marks that Enter with 229. */
export function isComposing(event: KeyboardEvent | ReactKeyboardEvent): boolean {
  const native = "nativeEvent" in event ? event.nativeEvent : event;
  // oxlint-disable-next-line typescript/no-deprecated -- nothing else tells that Enter apart
  return native.isComposing || native.keyCode === 229;
}

export function keyName(
  event: Pick<KeyboardEvent, "key" | "code" | "ctrlKey" | "metaKey" | "altKey" | "shiftKey">,
): string {
  // On a layout without Latin letters a key goes by its place, and the digit row always does.
  const place = /^(?:Key|Digit)(.)$/.exec(event.code)?.[1];
  const byPlace =
    place !== undefined &&
    (/^[^\0-\x7f]$/u.test(event.key) || (/\d/.test(place) && !event.shiftKey && !event.altKey));
  const key = (byPlace ? place : event.key === " " ? "space" : event.key).toLowerCase();
  const isSymbol = /^[^a-z]$/.test(key);
  // Some layouts need Shift, Alt or AltGr (which arrives as Ctrl and Alt) to type a symbol at all.
  const mod = event.metaKey || (event.ctrlKey && !event.altKey);
  return [mod && "mod", !isSymbol && event.altKey && "alt", !isSymbol && event.shiftKey && "shift", key]
    .filter(Boolean)
    .join("+");
}

function belongsToTarget(target: EventTarget | null, key: string): boolean {
  if (!(target instanceof Element)) return false;
  if (target.closest("input, textarea, select, [data-own-keys]")) return true;
  return (key === "enter" || key === "space") && target.closest("button, a, summary") !== null;
}

/** Page-wide keys. None fires while someone types, or under a dialog. */
export function useShortcuts(shortcuts: readonly Shortcut[]): void {
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    if (event.defaultPrevented || isComposing(event) || document.querySelector("[role=dialog]")) return;
    const key = keyName(event);
    // A held Enter must not run on into the button that the focus has just moved to.
    if (event.repeat && key === "enter") {
      event.preventDefault();
      return;
    }
    const shortcut = shortcuts.find(({ keys, run }) => run && keys.includes(key));
    if (!shortcut || belongsToTarget(event.target, key)) return;
    event.preventDefault();
    if (!event.repeat || shortcut.repeats) shortcut.run?.(key);
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => onKeyDown(event);
    window.addEventListener("keydown", listener);
    return () => window.removeEventListener("keydown", listener);
  }, []);
}
