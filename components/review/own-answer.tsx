import { type KeyboardEvent, type ReactNode, useState } from "react";
import type { Field, FieldValue } from "@/lib/protocols/field";
import type { EpisodeContext } from "@/lib/protocols/protocol";
import type { Playback } from "../player/playback";
import { isComposing } from "../ui/shortcuts";
import { EditorButtons } from "../workbench/editors/editor-buttons";
import { enteredValue } from "../workbench/editors/entered-value";
import { ValueInput } from "../workbench/editors/value-input";

interface Props {
  field: Field;
  initial: FieldValue | undefined;
  context: EpisodeContext;
  playback: Playback;
  onSave: (value: FieldValue | null) => void;
  onCancel: () => void;
}

/** The lead's own value for a field. */
export function OwnAnswer({ field, initial, context, playback, onSave, onCancel }: Props): ReactNode {
  const [held, setHeld] = useState(initial);
  const [fault, setFault] = useState<string>();

  function save(value: FieldValue | undefined): void {
    const entered = enteredValue(field, value);
    if ("fault" in entered) setFault(entered.fault);
    else onSave(entered.value ?? null);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (isComposing(event) || event.defaultPrevented) return;
    if (event.key === "Escape") onCancel();
    if (event.key !== "Enter" || event.shiftKey || event.target instanceof HTMLButtonElement) return;
    event.preventDefault();
    if (!event.repeat) save(held);
  }

  return (
    <div data-own-keys onKeyDown={onKeyDown} className="flex flex-col gap-1.5">
      <ValueInput
        {...{ field, context, playback }}
        value={held}
        onChange={setHeld}
        onPick={save}
        onAddPerson={(label) => label}
      />
      <EditorButtons saveLabel="Use this" fault={fault} onSave={() => save(held)} onCancel={onCancel} />
    </div>
  );
}
