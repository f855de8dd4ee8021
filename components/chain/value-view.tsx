import { memo, type ReactNode } from "react";
import { formatTime } from "@/lib/formats/time";
import { type Field, type FieldValue, labelOf, type Person } from "@/lib/protocols/field";
import { asList, asPersonText, asSpan, asText } from "@/lib/protocols/value";
import { shortName } from "./short-name";
import { Inserted, Removed, WordDiff } from "./word-diff";

/** A value in the words that people read. */
export function valueText(field: Field, value: FieldValue, roster: readonly Person[]): string {
  const name = (person: string): string => shortName(labelOf(roster, person));
  switch (field.kind) {
    case "text":
      return asText(value) ?? "";
    case "choice":
      return labelOf(field.options, asText(value) ?? "");
    case "set": {
      const labels = asList(value).map((id) => labelOf(field.options, id));
      return labels.join(labels.some((label) => label.includes(",")) ? "; " : ", ");
    }
    case "person":
      return labelOf(roster, asText(value) ?? "");
    case "people":
      return asList(value).map(name).join(", ");
    case "span": {
      const { start = 0, end = 0, kind, speaker, text } = asSpan(value) ?? {};
      const words = [speaker && `${name(speaker)}:`, text && `“${text}”`].filter(Boolean).join(" ");
      const window = `${formatTime(start, 1)}–${formatTime(end, 1)}`;
      return [window, kind && labelOf(field.options, kind), words].filter(Boolean).join(" · ");
    }
    case "personText": {
      const { person, text = "" } = asPersonText(value) ?? {};
      return `${person ? name(person) : "No recipient"} · ${text}`;
    }
  }
}

interface Props {
  field: Field;
  value: FieldValue;
  /** Shown as a difference from this. */
  before?: FieldValue;
  roster: readonly Person[];
}

export const ValueView = memo(function ValueView({ field, value, before, roster }: Props): ReactNode {
  const text = valueText(field, value, roster);
  if (before === undefined) return <span className="user-text">{text}</span>;
  const earlier = valueText(field, before, roster);
  if (field.kind !== "choice" && field.kind !== "person") {
    return (
      <span className="user-text">
        <WordDiff before={earlier} after={text} />
      </span>
    );
  }
  return (
    <span className="user-text">
      <Removed>{earlier}</Removed> <Inserted>{text}</Inserted>
    </span>
  );
});
