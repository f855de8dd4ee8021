import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { api } from "@/lib/client/api";
import { projectKey } from "@/lib/client/queries";
import type { Gap } from "@/lib/protocols/study";
import { Section } from "../shell/section";
import { ErrorNotice } from "../ui/states";

/** Its names are drawn only once it is opened, since there may be thousands. */
function GapLine({ summary, names }: Gap): ReactNode {
  const [isOpen, setOpen] = useState(false);
  if (names.length === 0) return <p className="user-text">{summary}</p>;
  return (
    <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary className="user-text">{summary}</summary>
      <p tabIndex={0} className="user-text mt-1 max-h-60 overflow-y-auto pl-4 font-mono text-xs text-muted">
        {isOpen && names.join("\n")}
      </p>
    </details>
  );
}

/** Nothing, where nothing is missing. */
export function GapList({ projectId }: { projectId: string }): ReactNode {
  const { data, error, refetch } = useQuery({
    queryKey: projectKey(projectId, "gaps"),
    queryFn: () => api<Gap[]>("GET", `/projects/${projectId}/study/gaps`),
  });
  if (!data?.length) return <ErrorNotice error={error} onRetry={refetch} />;
  return (
    <Section title="Missing">
      <div className="flex flex-col gap-2 text-sm">
        {data.map((gap) => (
          <GapLine key={gap.summary} {...gap} />
        ))}
      </div>
    </Section>
  );
}
