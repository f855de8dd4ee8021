import { keepPreviousData, useQuery } from "@tanstack/react-query";
import Link from "next/link";
import { type ReactNode, useState } from "react";
import { api } from "@/lib/client/api";
import { projectKey } from "@/lib/client/queries";
import { counted } from "@/lib/formats/count";
import type { Finding, Findings } from "@/lib/pipeline/diagnostics/findings";
import { pathTo } from "../leaderboard/place";
import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { Notice } from "../ui/notice";
import { Loaded } from "../ui/states";
import type { Place } from "./place";

/** The verdicts behind one figure. */
export interface Behind {
  title: string;
  /** Below the project. */
  path: string;
  filter: Record<string, string | undefined>;
}

function FindingRow({ place, finding }: { place: Place; finding: Finding }): ReactNode {
  const { lineId, about, text, reason } = finding;
  const pair = pathTo({ projectId: place.projectId, benchmark: place.benchmarkId }, { pair: lineId });
  return (
    <li className="flex flex-col gap-1 border-t py-3">
      <p className="flex flex-wrap justify-between gap-x-3 text-xs text-muted">
        <span className="user-text">{about}</span>
        <Link href={pair} prefetch={false} className="link user-text">
          {lineId}
        </Link>
      </p>
      <p className="user-text">{text}</p>
      {reason && <p className="user-text text-sm text-muted">The judge: {reason}</p>}
    </li>
  );
}

export function FindingsDialog({
  place,
  behind,
  onClose,
}: {
  place: Place;
  behind: Behind;
  onClose: () => void;
}): ReactNode {
  const { title, path, filter } = behind;
  const [page, setPage] = useState(1);
  const query = useQuery({
    queryKey: projectKey(place.projectId, path, filter, page),
    queryFn: () =>
      api<Findings>("GET", `/projects/${place.projectId}${path}`, {
        query: { ...filter, page: String(page) },
      }),
    placeholderData: keepPreviousData,
  });
  return (
    <Dialog
      wide
      title={title}
      intro="Each links to its pair, with the clip and the reference."
      onClose={onClose}
    >
      <Loaded query={query}>
        {({ findings, total, pages, withheld }) => (
          <>
            {withheld > 0 && (
              <Notice>
                Left out: {counted(withheld, "verdict")} on clips where your own answer is still to come.
              </Notice>
            )}
            <ul aria-label="Verdicts">
              {findings.map((finding, at) => (
                <FindingRow key={at} place={place} finding={finding} />
              ))}
            </ul>
            <div className="flex items-center gap-2 border-t pt-3 text-sm text-muted">
              <span role="status" className="mr-auto">
                {counted(total, "verdict")}
                {pages > 1 && `, page ${page} of ${pages}`}
              </span>
              {pages > 1 && (
                <>
                  <Button disabled={page <= 1} onClick={() => setPage(page - 1)}>
                    Previous
                  </Button>
                  <Button disabled={page >= pages} onClick={() => setPage(page + 1)}>
                    Next
                  </Button>
                </>
              )}
            </div>
          </>
        )}
      </Loaded>
    </Dialog>
  );
}
