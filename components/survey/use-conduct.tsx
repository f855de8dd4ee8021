import { type ReactNode, useEffect, useState } from "react";
import { TypingTally } from "@/lib/client/typing-tally";
import type { Conduct } from "@/lib/protocols/care/conduct";

/** No browser or password manager fills in a field by this name. */
const HIDDEN_NAME = "further-remarks";

/** Neither eyes, keys nor a screen reader reach it, but a program that fills in every field does. */
export function HiddenField(): ReactNode {
  return (
    <div aria-hidden className="sr-only">
      <label>
        Further remarks
        <input name={HIDDEN_NAME} tabIndex={-1} autoComplete="off" data-1p-ignore data-lpignore="true" />
      </label>
    </div>
  );
}

function watch(tally: TypingTally, signal: AbortSignal): void {
  const listening = { signal, capture: true };
  function noteOwn({ target }: Event): void {
    if (target instanceof HTMLTextAreaElement)
      tally.tookOwn(target.value.slice(target.selectionStart, target.selectionEnd));
  }
  function noteInput(event: InputEvent): void {
    if (!(event.target instanceof HTMLTextAreaElement)) return;
    const { inputType, timeStamp } = event;
    tally.inserted({ inputType, timeStamp, data: event.data ?? event.dataTransfer?.getData("text") ?? null });
  }
  for (const type of ["copy", "cut", "dragstart"]) document.addEventListener(type, noteOwn, listening);
  document.addEventListener("keydown", (event) => tally.keyDown(event), listening);
  document.addEventListener("beforeinput", noteInput, listening);
}

/**
 * Watches the page's text areas, and its `HiddenField`. The function returns what was seen since it was last called:
 * `addConduct` sums those, and `conductFlags` judges the sum.
 */
export function useConduct(): () => Conduct {
  const [tally] = useState(() => new TypingTally());
  useEffect(() => {
    const watching = new AbortController();
    watch(tally, watching.signal);
    return () => watching.abort();
  }, [tally]);

  return () => ({
    ...tally.take(),
    filledHidden: Boolean(document.querySelector<HTMLInputElement>(`[name=${HIDDEN_NAME}]`)?.value),
    automated: navigator.webdriver,
  });
}
