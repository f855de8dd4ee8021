"use client";

import { useMutation } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { api } from "@/lib/client/api";
import { signInAndGo } from "@/lib/client/sign-in";
import { Button } from "../ui/button";
import { Form, FormError, type FormValues, TextField } from "../ui/form";
import { ErrorNotice } from "../ui/states";
import { NewPasswordField } from "./new-password-field";

export function NewAccountForm({ token }: { token: string }): ReactNode {
  const { mutate, error, isPending, isSuccess } = useMutation({
    async mutationFn(values: FormValues) {
      const body = {
        name: values.text("name"),
        email: values.text("email"),
        password: values.text("password"),
      };
      const { projectId } = await api<{ projectId: string | null }>("POST", `/invitations/${token}/account`, {
        body,
      });
      await signInAndGo(body.email, body.password, projectId ? `/projects/${projectId}` : "/");
    },
  });
  return (
    <Form onSubmit={mutate}>
      <TextField name="name" label="Name" autoComplete="name" required autoFocus error={error} />
      <TextField
        name="email"
        label="Email"
        hint="You sign in with it. No mail is ever sent."
        inputMode="email"
        autoComplete="username"
        required
        error={error}
      />
      <NewPasswordField label="Password" error={error} />
      <FormError error={error} fields={["name", "email", "password"]} />
      <Button type="submit" variant="primary" className="h-9" busy={isPending || isSuccess}>
        Create account
      </Button>
    </Form>
  );
}

export function JoinButton({ token, name }: { token: string; name: string }): ReactNode {
  const router = useRouter();
  const { mutate, error, isPending, isSuccess } = useMutation({
    mutationFn: () => api<{ projectId: string }>("POST", `/invitations/${token}/membership`),
    onSuccess: ({ projectId }) => router.push(`/projects/${projectId}`),
  });
  return (
    <div className="flex flex-col gap-3">
      <ErrorNotice error={error} />
      <Button variant="primary" className="h-9" busy={isPending || isSuccess} onClick={() => mutate()}>
        <span className="truncate">Join as {name}</span>
      </Button>
    </div>
  );
}
