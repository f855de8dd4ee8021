"use client";

import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { api } from "@/lib/client/api";
import type { ResetLink } from "@/lib/team/password-resets";
import type { UserChange, UserView } from "@/lib/team/users";
import { Moment } from "../history/moment";
import { Badge } from "../ui/badge";
import { Button } from "../ui/button";
import { ConfirmDialog } from "../ui/confirm-dialog";
import { Dialog } from "../ui/dialog";
import { ErrorNotice, Loaded } from "../ui/states";
import { ShownOnce } from "./shown-once";

const ACTIONS = {
  promote: {
    verb: "Make admin",
    intro: "They will lead every project, set up models, and manage every account, yours included.",
    change: { isAdmin: true },
  },
  demote: {
    verb: "Remove admin rights",
    intro: "The account keeps only the projects that it was invited to.",
    change: { isAdmin: false },
  },
  deactivate: {
    verb: "Deactivate",
    intro: "Access ends at once, and the account's API tokens and open links are revoked. Its work stays.",
    change: { isActive: false },
  },
} satisfies Record<string, { verb: string; intro: string; change: UserChange }>;

type Action = (typeof ACTIONS)[keyof typeof ACTIONS];

function Summary({ user }: { user: UserView }): ReactNode {
  const { name, email, isAdmin, isActive, signedInAt, projects } = user;
  return (
    <div className="min-w-56 flex-1">
      <p className="flex items-center gap-2">
        <span className="user-text font-medium">{name}</span>
        {isAdmin && <Badge tone="accent">admin</Badge>}
        {!isActive && <Badge tone="warn">deactivated</Badge>}
      </p>
      <p className="text-sm text-muted wrap-anywhere">
        {email} ·{" "}
        {signedInAt ? (
          <>
            Last signed in <Moment at={signedInAt} />
          </>
        ) : (
          "Never signed in"
        )}
      </p>
      <p className="user-text text-sm text-muted">
        {projects.map((each) => `${each.name} (${each.role})`).join(", ")}
      </p>
    </div>
  );
}

export function UserList({ viewerId }: { viewerId: string }): ReactNode {
  const router = useRouter();
  const client = useQueryClient();
  const [asked, setAsked] = useState<{ user: UserView; action: Action }>();
  const users = useQuery({ queryKey: ["users"], queryFn: () => api<UserView[]>("GET", "/users") });
  const change = useMutation({
    mutationFn: ({ id, ...body }: UserChange & { id: string }) => api("PATCH", `/users/${id}`, { body }),
    // An admin who steps down can no longer see this page.
    onSuccess: (_, { id }) => (id === viewerId ? router.push("/") : client.invalidateQueries()),
  });
  const reset = useMutation({
    mutationFn: ({ id }: UserView) => api<ResetLink>("POST", `/users/${id}/reset`),
    onSuccess: () => client.invalidateQueries(),
  });

  function buttons(user: UserView): ReactNode {
    if (!user.isActive)
      return <Button onClick={() => change.mutate({ id: user.id, isActive: true })}>Reactivate</Button>;
    const rights = user.isAdmin ? ACTIONS.demote : ACTIONS.promote;
    return (
      <>
        <Button onClick={() => setAsked({ user, action: rights })}>{rights.verb}</Button>
        {user.id !== viewerId && (
          <>
            <Button disabled={reset.isPending} onClick={() => reset.mutate(user)}>
              Reset password
            </Button>
            <Button variant="danger" onClick={() => setAsked({ user, action: ACTIONS.deactivate })}>
              Deactivate
            </Button>
          </>
        )}
      </>
    );
  }

  function row(user: UserView): ReactNode {
    return (
      <li key={user.id} className="flex flex-wrap items-center gap-3 px-5 py-3">
        <Summary user={user} />
        <div role="group" aria-label={user.name} className="flex flex-wrap gap-2">
          {buttons(user)}
        </div>
      </li>
    );
  }

  return (
    <>
      <ErrorNotice error={change.error ?? reset.error} />
      <Loaded query={users}>{(all) => <ul className="card divide-y">{all.map(row)}</ul>}</Loaded>
      {asked && (
        <ConfirmDialog
          title={`${asked.action.verb}: ${asked.user.name}`}
          intro={asked.action.intro}
          verb={asked.action.verb}
          onConfirm={() => change.mutate({ id: asked.user.id, ...asked.action.change })}
          onClose={() => setAsked(undefined)}
        />
      )}
      {reset.isSuccess && (
        <Dialog
          wide
          title={`A new password for ${reset.variables.name}`}
          intro="Whoever opens this link chooses the password. The old one works until then."
          onClose={reset.reset}
        >
          <ShownOnce
            label="Password link"
            hint={`Send it yourself. It works once, within ${reset.data.validDays} days.`}
            value={location.origin + reset.data.path}
          />
        </Dialog>
      )}
    </>
  );
}
