import { type KeyboardEvent, type ReactNode, useEffect, useEffectEvent, useRef, useState } from "react";
import { halfTyped, keepHalfTyped } from "@/lib/client/half-typed";
import type { Field, FieldValue } from "@/lib/protocols/field";
import type { Playback } from "../player/playback";
import { isComposing } from "../ui/shortcuts";
import { enteredValue } from "../workbench/editors/entered-value";
import { ValueInput } from "../workbench/editors/value-input";
import type { Rating } from "./use-rating";

interface Props {
  rating: Rating;
  field: Field;
  playback: Playback;
}

/** For a field that no one key answers. Enter saves and moves on; Escape saves and gives the keys back to the page. */
export function WrittenAnswer({ rating, field, playback }: Props): ReactNode {
  const address = { assignmentId: rating.assignment.id, episodeId: rating.annotation.id, field: field.key };
  const [typed, setTyped] = useState(() => halfTyped(address));
  const [fault, setFault] = useState<string>();
  const held = typed ?? rating.values[field.key];

  function hold(value: FieldValue | undefined): void {
    setTyped(value);
    keepHalfTyped(address, value);
  }

  function save(value: FieldValue | undefined, store: Rating["keep"]): void {
    const entered = enteredValue(field, value);
    setFault("fault" in entered ? entered.fault : undefined);
    if ("fault" in entered) return;
    hold(undefined);
    store(field, entered.value);
  }

  function saveOnLeaving(): void {
    if (typed !== undefined) save(typed, rating.keep);
  }

  // The workbench's buttons leave the focus where it is, so pressing one causes no blur.
  const editor = useRef<HTMLDivElement>(null);
  const onPress = useEffectEvent(({ target }: Event) => {
    if (target instanceof Node && !editor.current?.contains(target)) saveOnLeaving();
  });
  useEffect(() => {
    const listening = new AbortController();
    window.addEventListener("pointerdown", (event) => onPress(event), {
      signal: listening.signal,
      capture: true,
    });
    return () => listening.abort();
  }, []);

  function onKeyDown(event: KeyboardEvent): void {
    if (isComposing(event) || event.defaultPrevented) return;
    if (event.key === "Escape") event.currentTarget.closest<HTMLElement>("[role=group]")?.focus();
    if (event.key !== "Enter" || event.shiftKey || event.target instanceof HTMLButtonElement) return;
    event.preventDefault();
    if (!event.repeat) save(held, rating.answer);
  }

  return (
    <div data-own-keys onKeyDown={onKeyDown} ref={editor} onBlur={saveOnLeaving} className="w-full">
      <ValueInput
        {...{ field, playback }}
        value={held}
        context={rating.context}
        onChange={hold}
        onAddPerson={(label) => label}
        onPick={(value) => save(value, rating.answer)}
      />
      {fault && (
        <p role="alert" className="text-xs text-bad">
          {fault}
        </p>
      )}
    </div>
  );
}
