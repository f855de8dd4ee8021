"use client";

import { useMutation } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { api } from "@/lib/client/api";
import { Section } from "../shell/section";
import { Button } from "../ui/button";
import { Form, FormError, type FormValues, TextField } from "../ui/form";
import { Notice } from "../ui/notice";
import { NewPasswordField } from "./new-password-field";

export function NameForm({ name }: { name: string }): ReactNode {
  const router = useRouter();
  const { mutate, error, isPending, isSuccess } = useMutation({
    mutationFn: (values: FormValues) => api("PATCH", "/account", { body: { name: values.text("name") } }),
    onSuccess: () => router.refresh(),
  });
  return (
    <Section title="Profile" intro="Your team sees this name beside your work.">
      <Form onSubmit={mutate}>
        <TextField name="name" label="Name" autoComplete="name" required defaultValue={name} error={error} />
        <FormError error={error} fields={["name"]} />
        {isSuccess && <Notice tone="good">Your name is saved.</Notice>}
        <Button type="submit" className="self-start" busy={isPending}>
          Save name
        </Button>
      </Form>
    </Section>
  );
}

export function PasswordForm({ email }: { email: string }): ReactNode {
  // As the form's key, it empties the fields after each change.
  const [changes, setChanges] = useState(0);
  const { mutate, error, isPending, isSuccess } = useMutation({
    mutationFn: (values: FormValues) =>
      api("PUT", "/account/password", {
        body: { current: values.text("current"), password: values.text("password") },
      }),
    onSuccess: () => setChanges(changes + 1),
  });
  return (
    <Section
      title="Password"
      intro="Changing it signs you out everywhere else. Your API tokens keep working."
    >
      <Form key={changes} onSubmit={mutate}>
        <input hidden readOnly autoComplete="username" value={email} />
        <TextField
          name="current"
          label="Current password"
          type="password"
          autoComplete="current-password"
          required
          error={error}
        />
        <NewPasswordField label="New password" error={error} />
        <FormError error={error} fields={["current", "password"]} />
        <Button type="submit" className="self-start" busy={isPending}>
          Change password
        </Button>
      </Form>
      {isSuccess && <Notice tone="good">Your password is changed.</Notice>}
    </Section>
  );
}
