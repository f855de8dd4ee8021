import type { ReactNode } from "react";
import type { Field, Form } from "@/lib/protocols/field";
import { withSwitch } from "@/lib/protocols/variant/editing";
import { isUsed, usesOfField } from "@/lib/protocols/variant/usage";
import { Switch } from "../ui/switch";
import { describeUses, type Editor } from "./editor";

const names = new Intl.ListFormat("en-GB");

function noteOn({ protocol, saved, variant }: Editor, { key }: Field, group: readonly Field[]): string {
  const { neededFields, together } = protocol.variability;
  const needed = neededFields[key];
  if (needed) return `Always on. ${needed}`;
  const uses = usesOfField(saved.usage, key);
  if (variant.switchedOff.includes(key) && isUsed(uses)) return `Kept: ${describeUses(uses)}.`;
  const keys = together.find((each) => each.includes(key)) ?? [];
  const partners = group.filter((other) => other.key !== key && keys.includes(other.key));
  return partners.length > 0 ? `Goes with ${names.format(partners.map(({ label }) => label))}.` : "";
}

/** `form` is the protocol's own. */
export function FieldSwitches({ editor, form }: { editor: Editor; form: Form }): ReactNode {
  const { variability } = editor.protocol;
  const groups = form.flatMap(({ title, groups }) => groups.map((group) => ({ title, ...group })));
  return (
    <div className="gap-6 sm:columns-2">
      {groups.map(({ title, caption, fields }, position) => (
        <fieldset key={position} className="mb-4 flex min-w-0 break-inside-avoid flex-col gap-1.5">
          <legend className="mb-1.5 text-xs text-muted">
            <span className="font-semibold tracking-wide uppercase">{title ?? "Episode"}</span> {caption}
          </legend>
          {fields.map((field) => (
            <Switch
              key={field.key}
              label={field.label}
              help={noteOn(editor, field, fields)}
              checked={!editor.variant.switchedOff.includes(field.key)}
              disabled={variability.neededFields[field.key] !== undefined}
              onChange={({ target }) =>
                editor.change(withSwitch(editor.variant, variability, field.key, target.checked))
              }
            />
          ))}
        </fieldset>
      ))}
    </div>
  );
}
