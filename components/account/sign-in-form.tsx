"use client";

import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { signInAndGo } from "@/lib/client/sign-in";
import { Button } from "../ui/button";
import { Form, type FormValues, TextField } from "../ui/form";
import { ErrorNotice } from "../ui/states";

export function SignInForm({ next }: { next: string }): ReactNode {
  const { mutate, error, isPending, isSuccess } = useMutation({
    mutationFn: (values: FormValues) => signInAndGo(values.text("email"), values.text("password"), next),
  });
  return (
    <Form onSubmit={mutate}>
      <TextField name="email" label="Email" inputMode="email" autoComplete="username" required autoFocus />
      <TextField name="password" label="Password" type="password" autoComplete="current-password" required />
      <ErrorNotice error={error} />
      <Button type="submit" variant="primary" className="h-9" busy={isPending || isSuccess}>
        Sign in
      </Button>
      <p className="text-center text-xs text-muted">Forgotten your password? Ask an admin for a link.</p>
    </Form>
  );
}
