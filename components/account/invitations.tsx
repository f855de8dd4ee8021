"use client";

import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { api } from "@/lib/client/api";
import { projectKey } from "@/lib/client/queries";
import type { OpenInvitation } from "@/lib/team/invitations";
import { Moment } from "../history/moment";
import { Section } from "../shell/section";
import { Badge } from "../ui/badge";
import { Button } from "../ui/button";
import { TextField } from "../ui/form";
import { ErrorNotice, Loaded } from "../ui/states";
import { ReachNotice } from "./reach-notice";
import { ShownOnce } from "./shown-once";

export function Invitations({ projectId }: { projectId: string }): ReactNode {
  const path = `/projects/${projectId}/invitations`;
  const client = useQueryClient();
  const refresh = (): Promise<void> => client.invalidateQueries({ queryKey: projectKey(projectId) });
  const [note, setNote] = useState("");
  const open = useQuery({
    queryKey: projectKey(projectId, "invitations"),
    queryFn: () => api<OpenInvitation[]>("GET", path),
  });
  const invite = useMutation({
    mutationFn: (role: string) =>
      api<{ id: string; path: string; validDays: number }>("POST", path, {
        body: { role, note: note.trim() || undefined },
      }),
    onSuccess() {
      setNote("");
      return refresh();
    },
  });
  const revoke = useMutation({
    mutationFn: (id: string) => api("DELETE", `${path}/${id}`),
    onSettled: refresh,
  });
  const made = open.data?.some(({ id }) => id === invite.data?.id) === false ? undefined : invite.data;

  function row({ id, role, note: meantFor, madeBy, expiresAt }: OpenInvitation): ReactNode {
    return (
      <li key={id} className="flex items-center gap-3 border-t py-2.5">
        <div className="min-w-0 flex-1">
          <p className="user-text font-medium">{meantFor ?? "Open invitation"}</p>
          <p className="text-sm text-muted wrap-anywhere">
            From <bdi>{madeBy}</bdi> · Works until <Moment at={expiresAt} />
          </p>
        </div>
        <Badge>{role}</Badge>
        <Button variant="danger" disabled={revoke.isPending} onClick={() => revoke.mutate(id)}>
          Revoke
        </Button>
      </li>
    );
  }

  return (
    <Section
      title="Invitations"
      intro="Annotators take work from the queue. Leads also import, run models, see everyone’s answers, export and invite."
    >
      <ReachNotice />
      <div className="flex flex-wrap items-end gap-2">
        <TextField
          name="note"
          label="Who it is for (optional)"
          autoComplete="off"
          maxLength={100}
          value={note}
          onChange={(event) => setNote(event.target.value)}
        />
        <Button
          variant="primary"
          className="h-9"
          disabled={invite.isPending}
          onClick={() => invite.mutate("annotator")}
        >
          Make a link for an annotator
        </Button>
        <Button className="h-9" disabled={invite.isPending} onClick={() => invite.mutate("lead")}>
          Make a link for a lead
        </Button>
      </div>
      <ErrorNotice error={invite.error ?? revoke.error} />
      {made && (
        <ShownOnce
          label={`Link for one ${String(invite.variables)}`}
          hint={`Copy it and send it yourself. It works once, within ${made.validDays} days.`}
          value={location.origin + made.path}
        />
      )}
      <Loaded query={open}>
        {(all) => all.length > 0 && <ul aria-label="Open invitations">{all.map(row)}</ul>}
      </Loaded>
    </Section>
  );
}
