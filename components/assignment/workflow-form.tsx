"use client";

import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { api } from "@/lib/client/api";
import { projectKey } from "@/lib/client/queries";
import type { Workflow } from "@/lib/pipeline/assignment/workflow";
import { Form, FormError, type FormValues, TextField } from "../ui/form";
import { SaveRow } from "../ui/save-row";
import { Loaded } from "../ui/states";
import { Switch } from "../ui/switch";

type Share = "sharedShare" | "blindShare" | "checkShare" | "reviewShare";

function read(values: FormValues): Partial<Workflow> {
  const share = (name: Share): number => Number(values.text(name)) / 100;
  return {
    annotators: Number(values.text("annotators")),
    sharedShare: share("sharedShare"),
    extrasMeasureOnly: values.all("extrasMeasureOnly").length > 0,
    blindShare: share("blindShare"),
    checkShare: share("checkShare"),
    practiceClips: Number(values.text("practiceClips")),
    reviewShare: share("reviewShare"),
    validateOwn: values.all("validateOwn").length > 0,
  };
}

function Group({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <fieldset className="flex min-w-0 flex-col gap-3">
      <legend className="mb-2.5 text-xs font-semibold tracking-wide text-accent uppercase">{title}</legend>
      {children}
    </fieldset>
  );
}

function Settings({ projectId, workflow }: { projectId: string; workflow: Workflow }): ReactNode {
  const client = useQueryClient();
  const save = useMutation({
    mutationFn: (values: FormValues) =>
      api("PATCH", `/projects/${projectId}/workflow`, { body: read(values), patient: true }),
    onSuccess: () => client.invalidateQueries({ queryKey: projectKey(projectId) }),
  });
  const number = { type: "number", required: true, onChange: save.reset };
  const percent = (name: Share, label: string, hint: string): ReactNode => (
    <TextField
      {...number}
      {...{ name, label, hint }}
      min={0}
      max={100}
      step="any"
      defaultValue={Number((workflow[name] * 100).toFixed(4))}
    />
  );

  return (
    <Form className="card p-5" onSubmit={save.mutate}>
      <div className="grid gap-x-8 gap-y-5 md:grid-cols-3">
        <Group title="Overlap">
          <TextField
            {...number}
            name="annotators"
            label="People on a shared clip"
            hint="Two or more give agreement figures."
            min={1}
            max={20}
            defaultValue={workflow.annotators}
          />
          {percent(
            "sharedShare",
            "Clips that are shared (%)",
            "The rest get one person. Finished clips stay as they are.",
          )}
          <Switch
            name="extrasMeasureOnly"
            label="Extra opinions are measure-only"
            help="They count for agreement, and the first person's answers are verified."
            defaultChecked={workflow.extrasMeasureOnly}
            onChange={save.reset}
          />
        </Group>
        <Group title="Are people checking the drafts?">
          {percent(
            "blindShare",
            "Blind assignments (%)",
            "They show the subject and the anchor, and no draft.",
          )}
          {percent("checkShare", "Checks (%)", "A verified clip with one field made wrong, unannounced.")}
          <TextField
            {...number}
            name="practiceClips"
            label="Practice clips"
            hint="The same with feedback, for each new annotator."
            min={0}
            max={50}
            defaultValue={workflow.practiceClips}
          />
        </Group>
        <Group title="Review and validation">
          {percent(
            "reviewShare",
            "Clips reviewed even where all agree (%)",
            "Differences always come to review.",
          )}
          <Switch
            name="validateOwn"
            label="People may validate their own clips' pairs"
            help="For working alone. Otherwise someone else validates them."
            defaultChecked={workflow.validateOwn}
            onChange={save.reset}
          />
        </Group>
      </div>
      <FormError error={save.error} fields={[]} />
      <SaveRow save={save} />
    </Form>
  );
}

export function WorkflowForm({ projectId }: { projectId: string }): ReactNode {
  const query = useQuery({
    queryKey: projectKey(projectId, "workflow"),
    queryFn: () => api<Workflow>("GET", `/projects/${projectId}/workflow`),
    gcTime: 0,
  });
  return (
    <Loaded query={query}>{(workflow) => <Settings projectId={projectId} workflow={workflow} />}</Loaded>
  );
}
