"use client";

import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { api } from "@/lib/client/api";
import type { ArchivedProject } from "@/lib/pipeline/archive";
import type { ProjectView } from "@/lib/pipeline/projects";
import { Section } from "../shell/section";
import { Button } from "../ui/button";
import { ConfirmDialog } from "../ui/confirm-dialog";
import { ErrorNotice } from "../ui/states";
import { useGoOn } from "./use-go-on";

export function ArchiveCard({ project }: { project: ProjectView }): ReactNode {
  const goOn = useGoOn();
  const [isAsking, setIsAsking] = useState(false);
  const archive = useMutation({
    mutationFn: () => api("POST", `/projects/${project.id}/archival`),
    onSuccess: () => goOn("/"),
  });
  return (
    <div className="max-w-xl">
      <Section title="Archive" intro="Close the project and take it off everyone's list. Nothing is deleted.">
        <ErrorNotice error={archive.error} />
        <Button
          className="self-start"
          busy={archive.isPending || archive.isSuccess}
          onClick={() => setIsAsking(true)}
        >
          Archive this project
        </Button>
      </Section>
      {isAsking && (
        <ConfirmDialog
          title={`Archive ${project.name}?`}
          intro="Nobody can open it or save work in it, even someone who is at work now, until an admin reopens it from the list of projects."
          verb="Archive"
          onConfirm={archive.mutate}
          onClose={() => setIsAsking(false)}
        />
      )}
    </div>
  );
}

export function ArchivedProjects({ projects }: { projects: readonly ArchivedProject[] }): ReactNode {
  const goOn = useGoOn();
  const reopen = useMutation({
    mutationFn: (id: string) => api("DELETE", `/projects/${id}/archival`),
    onSuccess: (_, id) => goOn(`/projects/${id}`),
  });
  if (projects.length === 0) return null;
  return (
    <Section title="Archived">
      <ErrorNotice error={reopen.error} />
      <ul className="divide-y">
        {projects.map(({ id, name }) => (
          <li key={id} className="flex items-center gap-3 py-2">
            <span className="user-text flex-1 text-muted">{name}</span>
            <Button
              small
              aria-label={`Reopen ${name}`}
              busy={(reopen.isPending || reopen.isSuccess) && reopen.variables === id}
              onClick={() => reopen.mutate(id)}
            >
              Reopen
            </Button>
          </li>
        ))}
      </ul>
    </Section>
  );
}
