import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { api } from "@/lib/client/api";
import type { CommentView } from "@/lib/pipeline/review/comments";
import type { Column, ReviewSheet } from "@/lib/pipeline/review/sheet";
import type { Field } from "@/lib/protocols/field";
import { Button } from "../ui/button";
import { Dialog, DialogActions } from "../ui/dialog";
import { Form, FormError, type FormValues, SelectField, TextField } from "../ui/form";

interface CommentProps {
  itemId: string;
  episodeId: string;
  field: Field;
  onAdded: (comments: CommentView[]) => void;
  onClose: () => void;
}

export function CommentDialog({ itemId, episodeId, field, onAdded, onClose }: CommentProps): ReactNode {
  const add = useMutation({
    mutationFn: (values: FormValues) =>
      api<CommentView[]>("POST", `/items/${itemId}/comments`, {
        body: { episodeId, field: field.key, text: values.text("text") },
      }),
    onSuccess(comments) {
      onAdded(comments);
      onClose();
    },
  });
  return (
    <Dialog
      title={`Comment on ${field.label}`}
      intro="Leads see it, and so does anyone whose work on this clip is sent back."
      onClose={onClose}
    >
      <Form onSubmit={add.mutate}>
        <TextField
          name="text"
          label="Comment"
          required
          maxLength={2000}
          dir="auto"
          autoComplete="off"
          error={add.error}
        />
        <FormError error={add.error} fields={["text"]} />
        <DialogActions>
          <Button type="submit" variant="primary" busy={add.isPending}>
            Add the comment
          </Button>
        </DialogActions>
      </Form>
    </Dialog>
  );
}

interface SendBackProps {
  sheet: ReviewSheet;
  nameOf: (column: Column) => string;
  onSent: () => void;
  onClose: () => void;
}

export function SendBackDialog({ sheet, nameOf, onSent, onClose }: SendBackProps): ReactNode {
  const send = useMutation({
    mutationFn: (values: FormValues) =>
      api("POST", `/items/${sheet.clip.id}/review/return`, {
        body: { submissionId: values.text("submissionId"), note: values.text("note") },
      }),
    onSuccess: onSent,
  });
  return (
    <Dialog
      title="Send work back"
      intro="They get this clip next, with their answers, your note and the comments. Their first answers are kept, and still count for agreement."
      onClose={onClose}
    >
      <Form onSubmit={send.mutate}>
        <SelectField name="submissionId" label="Whose">
          {sheet.columns
            .filter(({ canBeSentBack }) => canBeSentBack)
            .map((column) => (
              <option key={column.id} value={column.id}>
                {nameOf(column)}
              </option>
            ))}
        </SelectField>
        <TextField
          name="note"
          label="What to look at again"
          required
          maxLength={2000}
          dir="auto"
          autoComplete="off"
          error={send.error}
        />
        <FormError error={send.error} fields={["note"]} />
        <DialogActions>
          <Button type="submit" variant="primary" busy={send.isPending}>
            Send back
          </Button>
        </DialogActions>
      </Form>
    </Dialog>
  );
}
