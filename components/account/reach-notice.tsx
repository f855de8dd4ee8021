"use client";

import type { ReactNode } from "react";
import { type Reach, reachOf } from "@/lib/client/reach";
import { ButtonLink } from "../ui/button";
import { Notice } from "../ui/notice";
import { useOrigin } from "../ui/use-origin";

const MEANINGS: Record<Reach, string> = {
  "this machine": "works on this computer alone, and so does every link that you copy here.",
  unencrypted: "is not encrypted, so others on the network can read passwords and answers.",
  encrypted: "is encrypted. The links that you copy here work for everyone who can reach it.",
};

/** Beside a link that is sent to someone, it shows only when there is something to do. */
export function ReachNotice({ isOnGuide = false }: { isOnGuide?: boolean }): ReactNode {
  const origin = useOrigin();
  if (!origin) return null;
  const reach = reachOf(origin);
  if (reach === "encrypted" && !isOnGuide) return null;
  return (
    <Notice
      tone={reach === "encrypted" ? "good" : "warn"}
      actions={!isOnGuide && <ButtonLink href="/team-access">Let the team in</ButtonLink>}
    >
      You are at <strong>{origin}</strong>. This address {MEANINGS[reach]}
    </Notice>
  );
}
