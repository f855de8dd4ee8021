import { type ReactNode, useState } from "react";
import { keyFor, withField } from "@/lib/protocols/variant/editing";
import { faultsIn } from "@/lib/protocols/variant/faults";
import type { AddedField } from "@/lib/protocols/variant/variant";
import { Button } from "../ui/button";
import { Dialog, DialogActions } from "../ui/dialog";
import { Form } from "../ui/form";
import { type Editor, faultAt } from "./editor";
import { NameInput } from "./name-input";

interface Props {
  editor: Editor;
  kind: AddedField["kind"];
  onClose: () => void;
}

export function NewFieldDialog({ editor: { protocol, variant, change }, kind, onClose }: Props): ReactNode {
  const [label, setLabel] = useState("");
  const [ownKey, setOwnKey] = useState<string>();
  const field = { key: ownKey ?? keyFor(label), kind, label: label.trim(), help: "" };
  const faults = faultsIn(protocol, { ...variant, addedFields: [...variant.addedFields, field] });
  const path = `addedFields.${variant.addedFields.length}`;
  const labelFault = faultAt(faults, `${path}.label`) ?? faultAt(faults, "addedFields");
  const keyFault = faultAt(faults, `${path}.key`);

  function add(): void {
    change(withField(variant, field));
    onClose();
  }

  return (
    <Dialog
      title={`Add a ${kind} field`}
      intro="Its name can change later. Its key cannot."
      onClose={onClose}
    >
      <Form onSubmit={add}>
        <NameInput
          captioned
          label="Name"
          value={label}
          fault={label ? labelFault : undefined}
          onChange={setLabel}
        />
        <NameInput
          captioned
          label="Key in files"
          value={field.key}
          fault={label ? keyFault : undefined}
          onChange={setOwnKey}
        />
        <DialogActions>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary" disabled={Boolean(labelFault ?? keyFault)}>
            Add
          </Button>
        </DialogActions>
      </Form>
    </Dialog>
  );
}
