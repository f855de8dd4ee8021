import { useMutation, useQueryClient } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { api } from "@/lib/client/api";
import { projectKey } from "@/lib/client/queries";
import { RunEstimate, useEstimate } from "../runs/run-estimate";
import { Button } from "../ui/button";
import { DialogActions } from "../ui/dialog";
import { Form } from "../ui/form";
import { Notice } from "../ui/notice";
import { ErrorNotice } from "../ui/states";

interface Props {
  projectId: string;
  /** Takes the order and starts the run. Its `/estimate` takes the same. */
  path: string;
  order: object;
  /** What to say where no call is needed. */
  nothingToDo: string;
  onClose: () => void;
  children: ReactNode;
}

/** An order's fields, what it would use, and the button that starts it. */
export function OrderForm({ projectId, path, order, nothingToDo, onClose, children }: Props): ReactNode {
  const client = useQueryClient();
  const estimate = useEstimate(path, order);
  const start = useMutation({
    mutationFn: () => api<unknown>("POST", path, { body: order, patient: true }),
    async onSuccess() {
      await client.invalidateQueries({ queryKey: projectKey(projectId) });
      onClose();
    },
  });
  return (
    <Form onSubmit={() => start.mutate()}>
      {children}
      {estimate.data?.clips === 0 ? <Notice>{nothingToDo}</Notice> : <RunEstimate query={estimate} />}
      <ErrorNotice error={start.error} />
      <DialogActions>
        <Button onClick={onClose}>Cancel</Button>
        <Button type="submit" variant="primary" busy={start.isPending} disabled={!estimate.data?.clips}>
          Start
        </Button>
      </DialogActions>
    </Form>
  );
}
