"use client";

import { useMutation } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { api } from "@/lib/client/api";
import type { ProjectView } from "@/lib/pipeline/projects";
import { protocolById } from "@/lib/protocols/registry";
import { Button } from "../ui/button";
import { Form, FormError, type FormValues, TextField } from "../ui/form";

export function SettingsForm({ project }: { project: ProjectView }): ReactNode {
  const router = useRouter();
  const save = useMutation({
    mutationFn: (values: FormValues) =>
      api("PATCH", `/projects/${project.id}`, {
        body: {
          name: values.text("name"),
          answerLanguage: values.text("answerLanguage"),
          switchedOn: values.all("switchedOn"),
        },
      }),
    onSuccess: () => router.refresh(),
  });

  return (
    <Form className="card max-w-xl p-5" onSubmit={save.mutate}>
      <TextField name="name" label="Name" required defaultValue={project.name} error={save.error} />
      <TextField
        name="answerLanguage"
        label="Answer language"
        hint="A tag such as en, de or zh. Models draft in it, and text in another script gets a warning."
        required
        defaultValue={project.settings.answerLanguage}
        error={save.error}
      />
      {protocolById(project.protocol).switches.map(({ key, label, help }) => (
        <label key={key} className="flex gap-2.5">
          <input
            type="checkbox"
            name="switchedOn"
            value={key}
            defaultChecked={project.settings.switchedOn.includes(key)}
            className="mt-0.5 size-4"
          />
          <span className="text-sm font-medium">
            {label}
            <span className="block text-xs font-normal text-muted">{help}</span>
          </span>
        </label>
      ))}
      <FormError error={save.error} fields={["name", "answerLanguage"]} />
      <div className="flex items-center gap-3">
        <Button type="submit" variant="primary" busy={save.isPending}>
          Save
        </Button>
        <span role="status" className="text-sm text-good">
          {save.isSuccess && "Saved"}
        </span>
      </div>
    </Form>
  );
}
