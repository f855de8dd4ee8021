import { LocateFixed } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Playback } from "@/components/player/playback";
import { isSpokenAt } from "@/components/player/subtitle-list";
import { Button, IconButton, keepFocus } from "@/components/ui/button";
import { formatTime, parseTime } from "@/lib/formats/time";
import type { Option, Span } from "@/lib/protocols/field";
import type { EpisodeContext } from "@/lib/protocols/protocol";
import { spanWithEdge } from "../desk-shortcuts";
import { OptionSelect } from "./option-select";
import { TextInput } from "@/components/ui/text-input";

interface TimeProps {
  label: string;
  /** NaN while the text is no time. */
  seconds: number;
  first?: boolean;
  onChange: (seconds: number) => void;
  onPlayhead: () => void;
}

function TimeInput({ label, seconds, first, onChange, onPlayhead }: TimeProps): ReactNode {
  const [typed, setTyped] = useState("");
  const isTyped = Object.is(parseTime(typed) ?? NaN, seconds);
  return (
    <span className="flex items-center">
      <input
        autoFocus={first}
        aria-label={label}
        placeholder={label}
        value={isTyped ? typed : formatTime(seconds, 1)}
        onFocus={(event) => event.target.select()}
        onChange={(event) => {
          setTyped(event.target.value);
          onChange(parseTime(event.target.value) ?? NaN);
        }}
        className="control w-18 py-0.5 tabular-nums"
      />
      <IconButton icon={LocateFixed} label={`${label} at the playhead`} tabIndex={-1} onClick={onPlayhead} />
    </span>
  );
}

interface Props {
  kinds: readonly Option[];
  value: Span | undefined;
  context: EpisodeContext;
  playback: Playback;
  onChange: (value: Span) => void;
}

export function SpanInput({ kinds, value, context, playback, onChange }: Props): ReactNode {
  const { roster = [], cues = [], duration = Infinity } = context;
  const span = value ?? { start: NaN, end: NaN };
  const toPlayhead = (edge: "start" | "end"): void =>
    onChange(spanWithEdge(span, edge, playback.state.time, duration));

  function takeLine(): void {
    const { time } = playback.state;
    const cue = cues.find((each) => isSpokenAt(each, time)) ?? cues.find((each) => each.start > time);
    if (!cue) return;
    const speaker = roster.find(({ label }) => cue.speaker && label.includes(cue.speaker))?.id;
    onChange({
      start: cue.start,
      end: Math.min(cue.end, duration),
      kind: kinds[0]?.id,
      speaker,
      text: cue.text,
    });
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
          options={kinds}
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
