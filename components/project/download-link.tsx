import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { apiUrl } from "@/lib/client/api";
import { buttonClass } from "../ui/button";

export function DownloadLink({ projectId, primary }: { projectId: string; primary?: boolean }): ReactNode {
  return (
    <a
      href={apiUrl(`/projects/${projectId}/export`)}
      download
      className={buttonClass({ variant: primary ? "primary" : "plain" })}
    >
      <Download aria-hidden />
      Download JSONL
    </a>
  );
}
