"use client";

import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { api } from "@/lib/client/api";
import { projectKey } from "@/lib/client/queries";
import { counted } from "@/lib/formats/count";
import { Section } from "../shell/section";
import { ButtonLink } from "../ui/button";

function useLeft(projectId: string, path: string): number {
  const { data } = useQuery({
    queryKey: projectKey(projectId, path),
    queryFn: () => api<{ left: number }>("GET", `/projects/${projectId}${path}`),
  });
  return data?.left ?? 0;
}

/** How a member finds the baseline's questions and the texts to rate. Nothing, where none waits for them. */
export function AskedOfYou({ projectId }: { projectId: string }): ReactNode {
  const questions = useLeft(projectId, "/baseline-questions");
  const texts = useLeft(projectId, "/calibration-texts");
  if (questions + texts === 0) return null;
  const order =
    "Answer first: rating shows you references, and you get no question on a clip that you have seen.";
  return (
    <Section title="Help to check the benchmark" intro={questions > 0 && texts > 0 ? order : undefined}>
      <div className="flex flex-wrap gap-2">
        {questions > 0 && (
          <ButtonLink href={`/projects/${projectId}/answer`}>
            Answer {counted(questions, "question")}
          </ButtonLink>
        )}
        {texts > 0 && (
          <ButtonLink href={`/projects/${projectId}/rate`}>Rate {counted(texts, "text")}</ButtonLink>
        )}
      </div>
    </Section>
  );
}
