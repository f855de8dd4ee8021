import type { ReactNode } from "react";
import { Switch } from "../ui/switch";

export function ProfilesSwitch({
  checked,
  onChange,
}: {
  checked: boolean;
  onChange: (checked: boolean) => void;
}): ReactNode {
  return (
    <Switch
      label="Include demographics and personality scores"
      help="Beside someone's own words, these can tell who they are."
      checked={checked}
      onChange={({ target }) => onChange(target.checked)}
    />
  );
}
