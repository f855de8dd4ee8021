import type { ReactNode } from "react";
import type { Label } from "@/lib/protocols/field";
import type { Uses } from "@/lib/protocols/variant/usage";
import { Button } from "../ui/button";
import { Dialog, DialogActions } from "../ui/dialog";
import { Form, SelectField } from "../ui/form";
import { describeUses } from "./editor";

interface Props {
  label: Label;
  uses: Uses;
  others: readonly Label[];
  onRemove: (mergedInto: string) => void;
  onClose: () => void;
}

export function MappingDialog({ label, uses, others, onRemove, onClose }: Props): ReactNode {
  return (
    <Dialog
      title={`Remove “${label.label}”`}
      intro={`It is in use: ${describeUses(uses)}. Putting it back later restores them.`}
      onClose={onClose}
    >
      <Form onSubmit={(values) => onRemove(values.text("mergedInto"))}>
        <SelectField name="mergedInto" label="Read them as" required defaultValue="">
          <option value="" disabled>
            Choose a label
          </option>
          {others.map((other) => (
            <option key={other.id} value={other.id}>
              {other.label}
            </option>
          ))}
        </SelectField>
        <DialogActions>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="danger">
            Remove
          </Button>
        </DialogActions>
      </Form>
    </Dialog>
  );
}
