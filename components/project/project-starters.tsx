"use client";

import { useMutation } from "@tanstack/react-query";
import { Clapperboard, FolderPlus, type LucideIcon } from "lucide-react";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { api } from "@/lib/client/api";
import type { ProjectView } from "@/lib/pipeline/projects";
import { Button } from "../ui/button";
import { Form } from "../ui/form";
import { ErrorNotice } from "../ui/states";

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

/** An admin's two ways to begin. */
export function ProjectStarters({ offerSample }: { offerSample: boolean }): ReactNode {
  const router = useRouter();
  const sample = useMutation({
    mutationFn: () => api<ProjectView>("POST", "/sample", { patient: true }),
    onSuccess: ({ id }) => router.push(`/projects/${id}`),
  });
  const create = useMutation({
    mutationFn: (name: string) => api<ProjectView>("POST", "/projects", { body: { name } }),
    onSuccess: ({ id }) => router.push(`/projects/${id}/import`),
  });

  return (
    <div className="grid gap-3 md:grid-cols-2">
      {offerSample && (
        <Starter
          icon={Clapperboard}
          title="Try the sample"
          text="Three short scenes with model-labelled drafts, some of them wrong on purpose. It needs no model and no key."
        >
          <ErrorNotice error={sample.error} />
          <Button
            variant="primary"
            busy={sample.isPending || sample.isSuccess}
            onClick={() => sample.mutate()}
          >
            Open the sample
          </Button>
        </Starter>
      )}
      <Starter icon={FolderPlus} title="Start a project" text="Bring your own clips and subtitles.">
        <ErrorNotice error={create.error} />
        <Form className="w-full flex-row! gap-2!" onSubmit={(values) => create.mutate(values.text("name"))}>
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
        </Form>
      </Starter>
    </div>
  );
}
