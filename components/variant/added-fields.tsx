import { Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { withField, withoutField, withSwitch } from "@/lib/protocols/variant/editing";
import { isUsed, usesOfField } from "@/lib/protocols/variant/usage";
import { type AddedField, listsOf } from "@/lib/protocols/variant/variant";
import { Badge } from "../ui/badge";
import { Button } from "../ui/button";
import { Switch } from "../ui/switch";
import { describeUses, type Editor, faultAt } from "./editor";
import { LabelListEditor } from "./label-list";
import { NameInput } from "./name-input";
import { NewFieldDialog } from "./new-field-dialog";

const KINDS = ["text", "choice"] as const;

function AddedFieldCard({
  editor,
  field,
  path,
}: {
  editor: Editor;
  field: AddedField;
  path: string;
}): ReactNode {
  const { protocol, variant, saved, faults, change } = editor;
  const { key, kind, label, help } = field;
  const uses = usesOfField(saved.usage, key);
  const list = listsOf(protocol.variability, variant).find((each) => each.key === key);
  return (
    <div role="group" aria-label={`Field ${key}`} className="flex flex-col gap-3 rounded-lg border p-4">
      <div className="flex flex-wrap items-center gap-2">
        <Switch
          label="On"
          help=""
          checked={!variant.switchedOff.includes(key)}
          onChange={({ target }) => change(withSwitch(variant, protocol.variability, key, target.checked))}
        />
        <Badge>{kind}</Badge>
        <code className="grow text-xs text-muted">{key}</code>
        {isUsed(uses) ? (
          <span className="text-xs text-muted">In use: {describeUses(uses)}</span>
        ) : (
          <Button small variant="danger" onClick={() => change(withoutField(variant, key))}>
            Delete
          </Button>
        )}
      </div>
      <div className="grid items-start gap-3 sm:grid-cols-[16rem_1fr]">
        <NameInput
          captioned
          label="Name"
          value={label}
          fault={faultAt(faults, `${path}.label`)}
          onChange={(text) => change(withField(variant, { ...field, label: text }))}
        />
        <NameInput
          captioned
          label="Help, for annotators and the drafting model"
          value={help}
          fault={faultAt(faults, `${path}.help`)}
          onChange={(text) => change(withField(variant, { ...field, help: text }))}
        />
      </div>
      {list && (
        <div className="flex flex-col gap-1">
          <h3 className="text-sm font-medium">Labels</h3>
          <LabelListEditor editor={editor} list={list} />
        </div>
      )}
    </div>
  );
}

export function AddedFields({ editor }: { editor: Editor }): ReactNode {
  const [adding, setAdding] = useState<AddedField["kind"]>();
  return (
    <>
      {editor.variant.addedFields.map((field, index) => (
        <AddedFieldCard key={field.key} editor={editor} field={field} path={`addedFields.${index}`} />
      ))}
      <div className="flex flex-wrap gap-2">
        {KINDS.map((kind) => (
          <Button key={kind} onClick={() => setAdding(kind)}>
            <Plus aria-hidden />
            Add a {kind} field
          </Button>
        ))}
      </div>
      {adding && <NewFieldDialog editor={editor} kind={adding} onClose={() => setAdding(undefined)} />}
    </>
  );
}
