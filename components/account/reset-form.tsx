"use client";

import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { api } from "@/lib/client/api";
import { signInAndGo } from "@/lib/client/sign-in";
import { Button } from "../ui/button";
import { Form, FormError, TextField } from "../ui/form";
import { NewPasswordField } from "./new-password-field";

export function ResetForm({ token, email }: { token: string; email: string }): ReactNode {
  const { mutate, error, isPending, isSuccess } = useMutation({
    async mutationFn(password: string) {
      await api("POST", `/resets/${token}/password`, { body: { password } });
      await signInAndGo(email, password, "/");
    },
  });
  return (
    <Form onSubmit={(values) => mutate(values.text("password"))}>
      <TextField name="email" label="Email" autoComplete="username" readOnly value={email} />
      <NewPasswordField label="New password" error={error} />
      <FormError error={error} fields={["password"]} />
      <Button type="submit" variant="primary" className="h-9" busy={isPending || isSuccess}>
        Set password
      </Button>
    </Form>
  );
}
