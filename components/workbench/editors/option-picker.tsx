import { type KeyboardEvent, type ReactNode, useState } from "react";
import { isComposing } from "@/components/ui/shortcuts";
import type { Option } from "@/lib/protocols/field";
import { MAX_LABEL_LENGTH } from "@/lib/protocols/value";
import { foldText, wordsOf } from "@/lib/protocols/words";
import { OptionChip } from "./option-chip";

/** No option has an empty id. */
const NEW = "";

interface Props {
  label: string;
  options: readonly Option[];
  chosen: readonly string[];
  multiple: boolean;
  /** Lets a name that is not among the options be entered. It returns the new option's id. */
  onAdd?: (label: string) => string;
  onChange: (chosen: string[]) => void;
}

/** Those with a word that starts with the text come first. */
function matching(options: readonly Option[], typed: string): Option[] {
  const text = foldText(typed);
  const holding = options.filter(({ label }) => foldText(label).includes(text));
  const starting = holding.filter(({ label }) =>
    wordsOf(label).some(({ folded }) => folded.startsWith(text)),
  );
  return [...new Set([...starting, ...holding])];
}

function placeholderOf({ multiple, onAdd }: Props): string {
  if (multiple) return "Type, then Enter to add or remove; Enter alone to finish";
  return onAdd ? "Type to find someone, or to add them: [Appearance-Role(Name)]" : "Type to find a label";
}

/** Labels or people, by click or by typing ahead. */
export function OptionPicker(props: Props): ReactNode {
  const { label, options, chosen, multiple, onAdd, onChange } = props;
  const [text, setText] = useState("");
  const [pointer, setPointer] = useState(0);
  const typed = text.trim();
  const strangers = chosen
    .filter((id) => !options.some((option) => option.id === id))
    .map((id) => ({ id, label: id }));
  const known = [...options, ...strangers];
  const isNew = onAdd && typed !== "" && !known.some((option) => foldText(option.label) === foldText(typed));
  const offered = [...matching(known, typed), ...(isNew ? [{ id: NEW, label: `Add “${typed}”` }] : [])];

  function toggle(picked: string): void {
    const id = picked === NEW && onAdd ? onAdd(typed) : picked;
    setText("");
    setPointer(0);
    if (!multiple) onChange([id]);
    else onChange(chosen.includes(id) ? chosen.filter((other) => other !== id) : [...chosen, id]);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (isComposing(event)) return;
    if (event.key === "Backspace" && text === "" && multiple && !event.repeat) onChange(chosen.slice(0, -1));
    if (typed === "") return;
    if (event.key === "ArrowDown" || event.key === "ArrowUp") {
      event.preventDefault();
      setPointer(Math.max(0, Math.min(offered.length - 1, pointer + (event.key === "ArrowDown" ? 1 : -1))));
    }
    if (event.key === "Enter") {
      event.preventDefault();
      const option = offered[pointer];
      if (option) toggle(option.id);
    }
  }

  return (
    <div className="flex flex-col gap-1.5">
      <input
        autoFocus
        dir="auto"
        aria-label={label}
        placeholder={placeholderOf(props)}
        maxLength={MAX_LABEL_LENGTH}
        value={text}
        onChange={(event) => {
          setText(event.target.value);
          setPointer(0);
        }}
        onKeyDown={onKeyDown}
        className="control py-0.5"
      />
      <div className="flex flex-wrap gap-1">
        {offered.map((option, index) => (
          <OptionChip
            key={option.id}
            chosen={chosen.includes(option.id)}
            pointed={typed !== "" && index === pointer}
            onChoose={() => toggle(option.id)}
          >
            {option.label}
            {!onAdd && chosen.length > 1 && chosen[0] === option.id && (
              <span className="text-xs">· main</span>
            )}
          </OptionChip>
        ))}
        {offered.length === 0 && typed !== "" && <span className="text-muted">No label matches.</span>}
      </div>
    </div>
  );
}
