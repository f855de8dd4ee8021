import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { api } from "@/lib/client/api";
import { discardUpload } from "@/lib/client/intake/requests";
import { formatBytes } from "@/lib/formats/byte-size";
import { counted } from "@/lib/formats/count";
import type { Holdings } from "@/lib/pipeline/intake/holdings";
import { Button } from "../ui/button";
import { Notice } from "../ui/notice";

const MOST_NAMED = 3;

/** A browser cannot open a file again by itself after a reload, so its user is told to. */
export function UnfinishedUploads({ projectId }: { projectId: string }): ReactNode {
  const { data, refetch } = useQuery({
    queryKey: ["import", projectId],
    queryFn: () => api<Holdings>("GET", `/projects/${projectId}/import`),
    gcTime: 0,
  });
  const uploads = data?.uploads ?? [];
  if (uploads.length === 0) return null;

  async function discard(): Promise<void> {
    for (const { id } of uploads) await discardUpload(projectId, id);
    await refetch();
  }

  const named = uploads
    .slice(0, MOST_NAMED)
    .map(({ fileName, offset, bytes }) => `${fileName} (${formatBytes(offset)} of ${formatBytes(bytes)})`);
  return (
    <Notice
      tone="accent"
      actions={
        <Button small onClick={() => void discard()}>
          Discard
        </Button>
      }
    >
      {counted(uploads.length, "upload is", "uploads are")} unfinished: {named.join(", ")}
      {uploads.length > MOST_NAMED && ", …"}. Choose the same files again within a day, and only the rest is
      sent.
    </Notice>
  );
}
