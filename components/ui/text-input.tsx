import { type ReactNode, useEffect, useRef, useState } from "react";
import { MAX_TEXT_LENGTH } from "@/lib/protocols/value";

interface Props {
  label: string;
  value: string;
  placeholder?: string;
  /** Takes the focus when it appears, with the caret at the end. */
  first?: boolean;
  onChange: (value: string) => void;
}

export function TextInput({ label, value, placeholder, first, onChange }: Props): ReactNode {
  const element = useRef<HTMLTextAreaElement>(null);
  const [takesFocus] = useState(first);
  useEffect(() => {
    if (!takesFocus || !element.current) return;
    element.current.focus();
    element.current.setSelectionRange(element.current.value.length, element.current.value.length);
  }, [takesFocus]);

  return (
    <textarea
      ref={element}
      dir="auto"
      aria-label={label}
      placeholder={placeholder}
      maxLength={MAX_TEXT_LENGTH}
      value={value}
      onChange={(event) => onChange(event.target.value)}
      className="control block field-sizing-content max-h-60 resize-none py-0.5"
    />
  );
}
