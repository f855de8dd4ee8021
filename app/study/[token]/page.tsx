import type { Metadata } from "next";
import type { ReactNode } from "react";
import { StudyVisit } from "@/components/participants/study/study-visit";

export const metadata: Metadata = { title: { absolute: "Research study" }, robots: { index: false } };

interface Props {
  params: Promise<{ token: string }>;
  searchParams: Promise<Record<string, string | string[] | undefined>>;
}

/** It asks nothing of the database, so a link's preview in a chat neither stores nor learns anything. */
export default async function StudyPage({ params, searchParams }: Props): Promise<ReactNode> {
  const search = await searchParams;
  const first = (name: string): string | undefined => [search[name]].flat()[0]?.slice(0, 200);
  const parameters = {
    PROLIFIC_PID: first("PROLIFIC_PID"),
    STUDY_ID: first("STUDY_ID"),
    SESSION_ID: first("SESSION_ID"),
  };
  return <StudyVisit token={(await params).token} parameters={parameters} />;
}
