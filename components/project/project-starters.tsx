"use client";

import { useMutation } from "@tanstack/react-query";
import { Clapperboard, FolderPlus, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "@/lib/client/api";
import { capitalized } from "@/lib/formats/count";
import type { ProjectView } from "@/lib/pipeline/projects";
import { DEFAULT_PROTOCOL, PROTOCOLS } from "@/lib/protocols/registry";
import { Button } from "../ui/button";
import { Form, type FormValues } from "../ui/form";
import { ErrorNotice } from "../ui/states";
import { useGoOn } from "./use-go-on";

interface StarterProps {
  icon: LucideIcon;
  title: string;
  text: string;
  children: ReactNode;
}

function Starter({ icon: Icon, title, text, children }: StarterProps): ReactNode {
  return (
    <section className="card flex flex-col items-start gap-3 p-6">
      <span className="flex size-10 items-center justify-center rounded-full bg-accent-soft text-accent">
        <Icon aria-hidden className="size-5" />
      </span>
      <div className="flex-1">
        <h2 className="text-lg font-semibold tracking-tight">{title}</h2>
        <p className="text-muted">{text}</p>
      </div>
      {children}
    </section>
  );
}

function SampleStarter({ protocolIds }: { protocolIds: readonly string[] }): ReactNode {
  const goOn = useGoOn();
  const sample = useMutation({
    mutationFn: (protocol: string) =>
      api<ProjectView>("POST", "/sample", { body: { protocol }, patient: true }),
    onSuccess: ({ id }) => goOn(`/projects/${id}`),
  });
  const isBusy = sample.isPending || sample.isSuccess;
  const text = protocolIds.includes(DEFAULT_PROTOCOL.id)
    ? "Three short scenes with model-labelled drafts, some of them wrong on purpose. It needs no model and no key. The other protocols have samples too."
    : "A small made-up project with model-labelled records. It needs no model and no key.";
  return (
    <Starter icon={Clapperboard} title="Try the sample" text={text}>
      <ErrorNotice error={sample.error} />
      <div className="flex flex-wrap gap-2">
        {protocolIds.map((id) => (
          <Button
            key={id}
            variant={id === DEFAULT_PROTOCOL.id ? "primary" : "plain"}
            busy={isBusy && sample.variables === id}
            disabled={isBusy}
            onClick={() => sample.mutate(id)}
          >
            {id === DEFAULT_PROTOCOL.id ? "Open the sample" : `${capitalized(id)} sample`}
          </Button>
        ))}
      </div>
    </Starter>
  );
}

function ProtocolChoice(): ReactNode {
  return (
    <fieldset className="flex flex-col gap-2">
      <legend className="sr-only">Protocol</legend>
      {[...PROTOCOLS.values()].map(({ id, name, about }) => (
        <label
          key={id}
          className="flex gap-2.5 rounded-lg border px-3 py-2 has-checked:border-accent has-checked:bg-accent-soft"
        >
          <input
            type="radio"
            name="protocol"
            value={id}
            defaultChecked={id === DEFAULT_PROTOCOL.id}
            className="mt-0.5 size-4 shrink-0"
          />
          <span className="text-sm font-medium">
            {name}
            <span className="block text-xs font-normal text-muted">{about}</span>
          </span>
        </label>
      ))}
    </fieldset>
  );
}

function ProjectStarter(): ReactNode {
  const goOn = useGoOn();
  const create = useMutation({
    mutationFn: (values: FormValues) =>
      api<ProjectView>("POST", "/projects", {
        body: { name: values.text("name"), protocol: values.text("protocol") },
      }),
    onSuccess: ({ id }) => goOn(`/projects/${id}/import`),
  });
  return (
    <Starter
      icon={FolderPlus}
      title="Start a project"
      text="Choose what is annotated. It cannot be changed later."
    >
      <Form className="w-full" onSubmit={create.mutate}>
        <ProtocolChoice />
        <ErrorNotice error={create.error} />
        <div className="flex gap-2">
          <input
            name="name"
            required
            maxLength={100}
            aria-label="Project name"
            placeholder="Project name"
            className="control h-8 text-sm"
          />
          <Button type="submit" busy={create.isPending || create.isSuccess}>
            Create project
          </Button>
        </div>
      </Form>
    </Starter>
  );
}

/** An admin's two ways to begin. `sampled` are the protocols whose sample exists already. */
export function ProjectStarters({ sampled }: { sampled: readonly string[] }): ReactNode {
  const unsampled = [...PROTOCOLS.keys()].filter((id) => !sampled.includes(id));
  return (
    <div className="grid items-start gap-3 md:grid-cols-2">
      {unsampled.length > 0 && <SampleStarter protocolIds={unsampled} />}
      <ProjectStarter />
    </div>
  );
}
