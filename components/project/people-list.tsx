"use client";

import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { api } from "@/lib/client/api";
import { projectKey } from "@/lib/client/queries";
import type { Member } from "@/lib/team/members";
import { Badge } from "../ui/badge";
import { Button } from "../ui/button";
import { ConfirmDialog } from "../ui/confirm-dialog";
import { ErrorNotice, Loaded } from "../ui/states";

export function PeopleList({ projectId, viewerId }: { projectId: string; viewerId: string }): ReactNode {
  const path = `/projects/${projectId}/members`;
  const [leaving, setLeaving] = useState<Member>();
  const client = useQueryClient();
  const members = useQuery({
    queryKey: projectKey(projectId, "members"),
    queryFn: () => api<Member[]>("GET", path),
  });
  const change = useMutation({
    mutationFn: ({ id, role }: { id: string; role?: string }) =>
      role ? api("PATCH", `${path}/${id}`, { body: { role } }) : api("DELETE", `${path}/${id}`),
    onSuccess: () => client.invalidateQueries({ queryKey: projectKey(projectId) }),
  });

  function row(member: Member): ReactNode {
    const { id, name, email, role } = member;
    return (
      <li key={id} className="flex flex-wrap items-center gap-3 px-5 py-3">
        <div className="min-w-52 flex-1">
          <p className="user-text font-medium">{name}</p>
          <p className="user-text text-sm text-muted">{email}</p>
        </div>
        {role === "admin" || id === viewerId ? (
          <Badge>{role}</Badge>
        ) : (
          <>
            <select
              aria-label={`Role of ${name}`}
              value={role}
              onChange={(event) => change.mutate({ id, role: event.target.value })}
              className="control h-8 w-auto py-0 text-sm"
            >
              <option value="annotator">Annotator</option>
              <option value="lead">Lead</option>
            </select>
            <Button variant="danger" onClick={() => setLeaving(member)}>
              Remove
            </Button>
          </>
        )}
      </li>
    );
  }

  return (
    <>
      <ErrorNotice error={change.error} />
      <Loaded query={members}>{(people) => <ul className="card divide-y">{people.map(row)}</ul>}</Loaded>
      {leaving && (
        <ConfirmDialog
          title={`Remove ${leaving.name}?`}
          intro="They can no longer open this project. Their work stays, and a new link lets them back in."
          verb="Remove"
          onConfirm={() => change.mutate({ id: leaving.id })}
          onClose={() => setLeaving(undefined)}
        />
      )}
    </>
  );
}
