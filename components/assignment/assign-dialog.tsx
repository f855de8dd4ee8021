import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { api } from "@/lib/client/api";
import { counted } from "@/lib/formats/count";
import type { Assigned } from "@/lib/pipeline/assignment/assign";
import type { Member } from "@/lib/team/members";
import { Button } from "../ui/button";
import { Dialog, DialogActions } from "../ui/dialog";
import { Form, FormError, type FormValues, SelectField, TextField } from "../ui/form";
import { Switch } from "../ui/switch";

interface Props {
  projectId: string;
  /** None asks for second opinions on a random sample. */
  itemIds: readonly string[];
  members: readonly Member[];
  onDone: (result: Assigned) => void;
  onClose: () => void;
}

export function AssignDialog({ projectId, itemIds, members, onDone, onClose }: Props): ReactNode {
  const isSample = itemIds.length === 0;
  const assign = useMutation({
    mutationFn(values: FormValues) {
      const terms = {
        measureOnly: values.all("measureOnly").length > 0,
        blind: values.all("blind").length > 0 || undefined,
      };
      const which = isSample
        ? { count: Number(values.text("count")) }
        : { itemIds, userId: values.text("userId") || undefined };
      const path = `/projects/${projectId}/${isSample ? "second-opinions" : "places"}`;
      return api<Assigned>("POST", path, { body: { ...which, ...terms }, patient: true });
    },
    onSuccess: onDone,
  });
  const intro = isSample
    ? "Drawn at random from the verified clips that one person annotated."
    : "A person gets a place that nobody has taken, or else one more. They come to these clips first.";

  return (
    <Dialog
      title={isSample ? "Ask for second opinions" : `Assign ${counted(itemIds.length, "clip")}`}
      intro={intro}
      onClose={onClose}
    >
      <Form onSubmit={assign.mutate}>
        {isSample ? (
          <TextField
            name="count"
            label="How many clips"
            type="number"
            required
            min={1}
            max={1000}
            defaultValue={20}
            error={assign.error}
          />
        ) : (
          <SelectField name="userId" label="To">
            {members.map(({ id, name }) => (
              <option key={id} value={id}>
                {name}
              </option>
            ))}
            <option value="">One more person, whoever comes</option>
          </SelectField>
        )}
        <Switch
          name="measureOnly"
          label="Measure-only"
          help="It counts for agreement, and verifies or reopens nothing."
          defaultChecked={isSample}
        />
        <Switch name="blind" label="Blind" help="They see the subject and the anchor, and no draft." />
        <FormError error={assign.error} fields={["count"]} />
        <DialogActions>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary" busy={assign.isPending}>
            {isSample ? "Ask" : "Assign"}
          </Button>
        </DialogActions>
      </Form>
    </Dialog>
  );
}
