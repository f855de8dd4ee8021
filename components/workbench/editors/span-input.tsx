import type { ReactNode } from "react";
import type { Playback } from "@/components/player/playback";
import { isSpokenAt } from "@/components/player/subtitle-list";
import { Button, keepFocus } from "@/components/ui/button";
import { TextInput } from "@/components/ui/text-input";
import type { Span } from "@/lib/protocols/field";
import type { EpisodeContext } from "@/lib/protocols/protocol";
import { type SpanField, spanOfLines, spanWithEdge } from "../anchor";
import { OptionSelect } from "./option-select";
import { TimeInput } from "./time-input";

interface Props {
  field: SpanField;
  value: Span | undefined;
  context: EpisodeContext;
  playback: Playback;
  onChange: (value: Span) => void;
}

export function SpanInput({ field, value, context, playback, onChange }: Props): ReactNode {
  const { roster = [], cues = [], duration = Infinity } = context;
  const span = value ?? { start: NaN, end: NaN };
  const toPlayhead = (edge: "start" | "end"): void =>
    onChange(spanWithEdge(span, edge, playback.state.time, duration));

  function takeLine(): void {
    const { time } = playback.state;
    const cue = cues.find((each) => isSpokenAt(each, time)) ?? cues.find((each) => each.start > time);
    const onLine = spanOfLines(field, cue ? [cue] : [], context);
    if (onLine) onChange(onLine);
  }

  return (
    <div className="flex flex-col gap-1.5">
      <div className="flex flex-wrap items-center gap-1.5">
        <TimeInput
          first
          label="Start"
          seconds={span.start}
          onChange={(start) => onChange({ ...span, start })}
          onPlayhead={() => toPlayhead("start")}
        />
        <TimeInput
          label="End"
          seconds={span.end}
          onChange={(end) => onChange({ ...span, end })}
          onPlayhead={() => toPlayhead("end")}
        />
        {cues.length > 0 && (
          <Button small onMouseDown={keepFocus} onClick={takeLine}>
            Use the line at the playhead
          </Button>
        )}
      </div>
      <div className="flex flex-wrap gap-1.5">
        <OptionSelect
          label="Kind"
          options={field.options}
          value={span.kind}
          onChange={(kind) => onChange({ ...span, kind })}
        />
        <OptionSelect
          label="Speaker"
          options={roster}
          value={span.speaker}
          onChange={(speaker) => onChange({ ...span, speaker })}
        />
      </div>
      <TextInput
        label="What is said or done"
        placeholder="What is said or done"
        value={span.text ?? ""}
        onChange={(text) => onChange({ ...span, text })}
      />
    </div>
  );
}
