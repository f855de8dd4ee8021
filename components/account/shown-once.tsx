import { useMutation } from "@tanstack/react-query";
import { Check, Copy } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "../ui/button";
import { TextField } from "../ui/form";

interface Props {
  label: string;
  hint?: string;
  value: string;
}

/** A link or a token that the server does not keep. */
export function ShownOnce(props: Props): ReactNode {
  return <CopyField {...props} autoFocus />;
}

export function CopyField({ label, hint, value, autoFocus }: Props & { autoFocus?: boolean }): ReactNode {
  const copy = useMutation({ mutationFn: (text: string) => navigator.clipboard.writeText(text) });
  const isCopied = copy.isSuccess && copy.variables === value;
  return (
    <div className="flex items-start gap-2 *:first:flex-1">
      <TextField
        key={value}
        name="secret"
        label={label}
        hint={hint}
        readOnly
        autoFocus={autoFocus}
        value={value}
        onFocus={(event) => event.target.select()}
      />
      {/* Browsers lend the clipboard only to HTTPS and to this machine. */}
      {isSecureContext && (
        <Button className="mt-6 h-9" aria-live="polite" onClick={() => copy.mutate(value)}>
          {isCopied ? <Check aria-hidden /> : <Copy aria-hidden />}
          {isCopied ? "Copied" : "Copy"}
        </Button>
      )}
    </div>
  );
}
