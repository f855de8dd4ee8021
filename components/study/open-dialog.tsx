import { useMutation, useQueryClient } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { api } from "@/lib/client/api";
import { projectKey } from "@/lib/client/queries";
import { capitalized } from "@/lib/formats/count";
import type { ProjectView } from "@/lib/pipeline/projects";
import type { StudyOverview } from "@/lib/pipeline/study/overview";
import { protocolById } from "@/lib/protocols/registry";
import { Button } from "../ui/button";
import { Dialog, DialogActions } from "../ui/dialog";
import { Form, FormError, type FormValues, TextField } from "../ui/form";

interface Props {
  project: ProjectView;
  overview: StudyOverview;
  onClose: () => void;
}

export function OpenDialog({ project, overview, onClose }: Props): ReactNode {
  const queries = useQueryClient();
  const { item, rater } = protocolById(project.protocol).nouns;
  const { unopened } = overview.progress;
  const address = `/projects/${project.id}`;
  const save = useMutation({
    async mutationFn(values: FormValues) {
      const [annotators, count] = [Number(values.text("annotators")), Number(values.text("count"))];
      if (annotators !== overview.peoplePerItem)
        await api("PATCH", `${address}/workflow`, { body: { annotators }, patient: true });
      if (count > 0)
        await api("POST", `${address}/study/open`, {
          body: count < unopened ? { count } : {},
          patient: true,
        });
    },
    async onSuccess() {
      await queries.invalidateQueries({ queryKey: projectKey(project.id) });
      onClose();
    },
  });

  return (
    <Dialog title={unopened > 0 ? `Open ${item}s to ${rater}s` : `${capitalized(rater)}s`} onClose={onClose}>
      <Form onSubmit={save.mutate}>
        {unopened > 0 && (
          <TextField
            name="count"
            label={`${capitalized(item)}s to open`}
            hint={`Of the ${unopened.toLocaleString("en")} that are not open yet. Fewer are drawn at random.`}
            type="number"
            required
            min={0}
            max={unopened}
            defaultValue={unopened}
            error={save.error}
          />
        )}
        <TextField
          name="annotators"
          label={`${capitalized(rater)}s on each ${item}`}
          hint={`It holds for every open ${item}. Lowering it takes no record away.`}
          type="number"
          required
          min={1}
          max={20}
          defaultValue={overview.peoplePerItem}
          error={save.error}
        />
        <FormError error={save.error} fields={["count", "annotators"]} />
        <DialogActions>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary" busy={save.isPending}>
            {unopened > 0 ? "Open" : "Save"}
          </Button>
        </DialogActions>
      </Form>
    </Dialog>
  );
}
