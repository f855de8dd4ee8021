"use client";

import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { signOutAndGo } from "@/lib/client/sign-in";
import { Button } from "../ui/button";

export function SignOutButton(): ReactNode {
  const { mutate, isPending, isError } = useMutation({ mutationFn: signOutAndGo });
  return (
    <Button variant={isError ? "danger" : "quiet"} busy={isPending} onClick={() => mutate()}>
      {isError ? "Still signed in. Try again" : "Sign out"}
    </Button>
  );
}
