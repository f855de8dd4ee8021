import type { ReactNode } from "react";
import type { Playback } from "@/components/player/playback";
import type { Field, FieldValue } from "@/lib/protocols/field";
import type { EpisodeContext } from "@/lib/protocols/protocol";
import { asList, asPersonText, asSpan, asText } from "@/lib/protocols/value";
import { OptionPicker } from "./option-picker";
import { OptionSelect } from "./option-select";
import { SpanInput } from "./span-input";
import { TextInput } from "@/components/ui/text-input";

interface Props {
  field: Field;
  value: FieldValue | undefined;
  context: EpisodeContext;
  playback: Playback;
  onChange: (value: FieldValue) => void;
  /** Returns the new person's id. */
  onAddPerson: (label: string) => string;
  /** A choice that needs no confirming. */
  onPick: (value: FieldValue | undefined) => void;
}

/** The control for each kind of field. */
export function ValueInput({
  field,
  value,
  context,
  playback,
  onChange,
  onPick,
  onAddPerson,
}: Props): ReactNode {
  const { label } = field;
  const roster = context.roster ?? [];
  const choices = "options" in field ? { options: field.options } : { options: roster, onAdd: onAddPerson };

  switch (field.kind) {
    case "text":
      return <TextInput first label={label} value={asText(value) ?? ""} onChange={onChange} />;
    case "choice":
    case "person": {
      const chosen = typeof value === "string" ? [value] : [];
      return (
        <OptionPicker
          {...choices}
          label={label}
          multiple={false}
          chosen={chosen}
          onChange={([id]) => onPick(id)}
        />
      );
    }
    case "set":
    case "people":
      return <OptionPicker {...choices} label={label} multiple chosen={asList(value)} onChange={onChange} />;
    case "span":
      return (
        <SpanInput
          field={field}
          value={asSpan(value)}
          context={context}
          playback={playback}
          onChange={onChange}
        />
      );
    case "personText": {
      const { person, text = "" } = asPersonText(value) ?? {};
      return (
        <div className="flex flex-col items-start gap-1.5">
          <OptionSelect
            first={text === ""}
            label="Recipient"
            options={roster}
            value={person}
            onChange={(id) => onChange({ person: id, text })}
          />
          <TextInput
            first={text !== ""}
            label={label}
            value={text}
            onChange={(words) => onChange({ person, text: words })}
          />
        </div>
      );
    }
  }
}
