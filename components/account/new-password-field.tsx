import type { ReactNode } from "react";
import { TextField } from "../ui/form";

export function NewPasswordField({ label, error }: { label: string; error: Error | null }): ReactNode {
  return (
    <TextField
      name="password"
      label={label}
      hint="At least 10 characters."
      type="password"
      autoComplete="new-password"
      required
      error={error}
    />
  );
}
