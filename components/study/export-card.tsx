"use client";

import { Download } from "lucide-react";
import { type ReactNode, useState } from "react";
import { apiUrl } from "@/lib/client/api";
import type { ProjectView } from "@/lib/pipeline/projects";
import { protocolById } from "@/lib/protocols/registry";
import { ProfilesSwitch } from "../releases/profiles-switch";
import { Section } from "../shell/section";
import { buttonClass } from "../ui/button";
import { Switch } from "../ui/switch";

export function ExportCard({ project }: { project: ProjectView }): ReactNode {
  const [isChosen, setChosen] = useState(false);
  const hasVideos = protocolById(project.protocol).procedure.medium === "video";
  const query = isChosen ? { [hasVideos ? "videos" : "profiles"]: "true" } : {};
  return (
    <Section
      title="The project as it stands"
      intro="Every record so far, in the benchmark's own layout. Raters have ids and no names."
    >
      {hasVideos ? (
        <Switch
          label="With the videos"
          help="Pass them on only if you may."
          checked={isChosen}
          onChange={({ target }) => setChosen(target.checked)}
        />
      ) : (
        <ProfilesSwitch checked={isChosen} onChange={setChosen} />
      )}
      <a
        href={apiUrl(`/projects/${project.id}/study/export`, query)}
        download
        className={buttonClass({ className: "self-start" })}
      >
        <Download aria-hidden />
        Download the export
      </a>
    </Section>
  );
}
