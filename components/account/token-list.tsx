"use client";

import { useMutation, useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { api, apiUrl } from "@/lib/client/api";
import type { NewToken, TokenView } from "@/lib/team/tokens";
import { Moment } from "../history/moment";
import { Section } from "../shell/section";
import { Button } from "../ui/button";
import { ConfirmDialog } from "../ui/confirm-dialog";
import { Form, FormError, TextField } from "../ui/form";
import { ErrorNotice, Loaded } from "../ui/states";
import { ShownOnce } from "./shown-once";

const PATH = "/account/tokens";

const INTRO = (
  <>
    A token lets a script use the API with all of your rights. Send it as{" "}
    <code>Authorization: Bearer TOKEN</code>. The routes are in{" "}
    <a className="link" href={apiUrl("/openapi.json")}>
      openapi.json
    </a>
    .
  </>
);

function TokenRow({ token, onRevoke }: { token: TokenView; onRevoke: () => void }): ReactNode {
  const { name, ending, createdAt, lastUsedAt } = token;
  return (
    <li className="flex items-center gap-3 border-t py-2.5">
      <div className="min-w-0 flex-1">
        <p className="user-text font-medium">{name}</p>
        <p className="text-sm text-muted">
          Ends in <code>{ending}</code> · Created <Moment at={createdAt} /> ·{" "}
          {lastUsedAt ? (
            <>
              Last used <Moment at={lastUsedAt} />
            </>
          ) : (
            "Never used"
          )}
        </p>
      </div>
      <Button variant="danger" aria-label={`Revoke ${name}`} onClick={onRevoke}>
        Revoke
      </Button>
    </li>
  );
}

export function TokenList(): ReactNode {
  const [revoking, setRevoking] = useState<TokenView>();
  const tokens = useQuery({ queryKey: ["tokens"], queryFn: () => api<TokenView[]>("GET", PATH) });
  const create = useMutation({
    mutationFn: (name: string) => api<NewToken>("POST", PATH, { body: { name } }),
    onSuccess: () => tokens.refetch(),
  });
  const revoke = useMutation({
    mutationFn: (id: string) => api("DELETE", `${PATH}/${id}`),
    onSuccess(_, id) {
      if (id === create.data?.id) create.reset();
      return tokens.refetch();
    },
  });

  function list(all: TokenView[]): ReactNode {
    if (all.length === 0) return <p className="text-sm text-muted">You have no tokens.</p>;
    return (
      <ul>
        {all.map((token) => (
          <TokenRow key={token.id} token={token} onRevoke={() => setRevoking(token)} />
        ))}
      </ul>
    );
  }

  return (
    <Section title="API tokens" intro={INTRO}>
      <Form className="max-w-lg" onSubmit={(values) => create.mutate(values.text("name"))}>
        <div className="flex items-start gap-2 *:first:flex-1">
          <TextField name="name" label="What it is for" autoComplete="off" required error={create.error} />
          <Button type="submit" className="mt-6 h-9" busy={create.isPending}>
            Create token
          </Button>
        </div>
        <FormError error={create.error} fields={["name"]} />
      </Form>
      {create.data && (
        <ShownOnce
          label="Your new token"
          hint="Copy it now. It is never shown again."
          value={create.data.token}
        />
      )}
      <ErrorNotice error={revoke.error} />
      <Loaded query={tokens}>{list}</Loaded>
      {revoking && (
        <ConfirmDialog
          title={`Revoke ${revoking.name}?`}
          intro="Scripts that use it stop working at once. This cannot be undone."
          verb="Revoke"
          onConfirm={() => revoke.mutate(revoking.id)}
          onClose={() => setRevoking(undefined)}
        />
      )}
    </Section>
  );
}
