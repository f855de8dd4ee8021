import { LocateFixed } from "lucide-react";
import { type ReactNode, useState } from "react";
import { IconButton } from "@/components/ui/button";
import { formatTime, parseTime } from "@/lib/formats/time";

interface Props {
  label: string;
  /** NaN while the text is no time. */
  seconds: number;
  first?: boolean;
  onChange: (seconds: number) => void;
  onPlayhead: () => void;
}

export function TimeInput({ label, seconds, first, onChange, onPlayhead }: Props): ReactNode {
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
