"use client";

import { useMutation } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { api } from "@/lib/client/api";
import type { ProjectView } from "@/lib/pipeline/projects";
import { protocolById } from "@/lib/protocols/registry";
import { Form, FormError, type FormValues, TextField } from "../ui/form";
import { SaveRow } from "../ui/save-row";
import { Switch } from "../ui/switch";

export function SettingsForm({ project }: { project: ProjectView }): ReactNode {
  const router = useRouter();
  const { switches, procedure } = protocolById(project.protocol);
  const save = useMutation({
    mutationFn: (values: FormValues) =>
      api("PATCH", `/projects/${project.id}`, {
        body: {
          name: values.text("name"),
          answerLanguage: procedure.isAdjudicated ? values.text("answerLanguage") : undefined,
          switchedOn: values.all("switchedOn"),
          acceptTogether: values.all("acceptTogether").length > 0,
          lightCopies: values.all("lightCopies").length > 0,
        },
      }),
    onSuccess: () => router.refresh(),
  });

  return (
    <Form className="card max-w-xl p-5" onSubmit={save.mutate}>
      <TextField name="name" label="Name" required defaultValue={project.name} error={save.error} />
      {procedure.isAdjudicated && (
        <TextField
          name="answerLanguage"
          label="Answer language"
          hint="A tag such as en, de or zh. Models draft in it, and text in another script gets a warning."
          required
          defaultValue={project.settings.answerLanguage}
          error={save.error}
        />
      )}
      {switches.map(({ key, label, help }) => (
        <Switch
          key={key}
          name="switchedOn"
          value={key}
          label={label}
          help={help}
          defaultChecked={project.settings.switchedOn.includes(key)}
        />
      ))}
      {procedure.isAdjudicated && (
        <Switch
          name="acceptTogether"
          label="Accept a whole component with one key"
          help="Faster, but a wrong draft slips through more easily. The log marks each field that was accepted this way."
          defaultChecked={project.acceptTogether}
        />
      )}
      {procedure.medium === "video" && (
        <Switch
          name="lightCopies"
          label="Play light copies, for slow connections"
          help="Each clip gets a 480p copy for the player, made in the background. Small expressions are harder to see in it. Models and releases still get the full video."
          defaultChecked={project.lightCopies}
        />
      )}
      <FormError error={save.error} fields={["name", "answerLanguage"]} />
      <SaveRow save={save} />
    </Form>
  );
}
