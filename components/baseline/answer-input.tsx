import { type ReactNode, useId } from "react";
import type { AnswerField } from "@/lib/protocols/diagnostics";
import { MAX_TEXT_LENGTH } from "@/lib/protocols/value";

interface Props {
  field: AnswerField;
  given: readonly string[];
  onChange: (given: readonly string[]) => void;
}

function Caption({ label, hint }: AnswerField): ReactNode {
  return (
    <span className="text-sm">
      <span className="font-medium">{label}</span> <span className="text-muted">{hint}</span>
    </span>
  );
}

export function AnswerInput({ field, given, onChange }: Props): ReactNode {
  const name = useId();
  if (field.kind === "text") {
    return (
      <label className="flex flex-col gap-1">
        <Caption {...field} />
        <textarea
          dir="auto"
          rows={2}
          maxLength={MAX_TEXT_LENGTH}
          className="control field-sizing-content min-h-9"
          value={given[0] ?? ""}
          onChange={(event) => onChange([event.target.value])}
        />
      </label>
    );
  }

  const takesSeveral = field.kind === "set";
  function toggle(option: string): void {
    if (!takesSeveral) onChange([option]);
    else onChange(given.includes(option) ? given.filter((other) => other !== option) : [...given, option]);
  }

  return (
    <fieldset>
      <legend className="mb-1">
        <Caption {...field} />
      </legend>
      <div className="flex flex-wrap gap-1.5">
        {field.options.map((option) => (
          <label
            key={option}
            className="flex min-h-7 items-center gap-1.5 rounded-lg border border-edge px-2 text-sm has-checked:border-accent has-checked:bg-accent-soft"
          >
            <input
              type={takesSeveral ? "checkbox" : "radio"}
              name={name}
              checked={given.includes(option)}
              onChange={() => toggle(option)}
            />
            {option}
            {given.length > 1 && given[0] === option && <span className="text-xs text-muted">main</span>}
          </label>
        ))}
      </div>
    </fieldset>
  );
}
