import { useMutation, useQueryClient } from "@tanstack/react-query";
import Link from "next/link";
import { type ReactNode, useState } from "react";
import { api } from "@/lib/client/api";
import { projectKey } from "@/lib/client/queries";
import { counted } from "@/lib/formats/count";
import type { Guessables, PairFate } from "@/lib/pipeline/leaderboard/guessable";
import { FigureRow, FigureTable } from "../agreement/figure-table";
import { Button, ButtonLink } from "../ui/button";
import { Notice } from "../ui/notice";
import { ErrorNotice, Loaded } from "../ui/states";
import { outOf100 } from "./figures";
import { apiPath, pathTo, type Place } from "./place";
import { useReport } from "./use-report";

const TITLE = "Answered well from the question alone";
const AT_FIRST = 10;

const FATES: Readonly<Record<Exclude<PairFate, "approved">, string>> = {
  pending: "Waiting for validation",
  confirmed: "Sent back, and approved again",
  rejected: "Rejected since",
  changed: "Changed since",
  absent: "Not a pair of this project",
};

function GuessableTable({ place, found }: { place: Place; found: Guessables }): ReactNode {
  const client = useQueryClient();
  const [isWhole, setWhole] = useState(false);
  const sending = useMutation({
    mutationFn: (ids: string[] | undefined) =>
      api<{ sent: number }>("POST", apiPath(place, "/guessable"), {
        body: { judge: place.judge, ids },
        patient: true,
      }),
    onSettled: () => client.invalidateQueries({ queryKey: projectKey(place.projectId) }),
  });
  const { pairs, threshold } = found;
  const sendable = pairs.filter(({ fate }) => fate === "approved").length;
  const toValidation = (
    <ButtonLink small href={`/projects/${place.projectId}/validate`}>
      Validate
    </ButtonLink>
  );

  return (
    <div className="flex flex-col gap-2">
      <FigureTable
        title={TITLE}
        note={`${counted(pairs.length, "pair")} scored ${outOf100(threshold)} or more with no video and no subtitles.`}
        columns={["Pair", "Score", "By", "In the project"]}
      >
        {(isWhole ? pairs : pairs.slice(0, AT_FIRST)).map(({ id, score, by, fate }) => (
          <FigureRow
            key={id}
            name={
              <Link href={pathTo(place, { pair: id })} prefetch={false} className="link user-text">
                {id}
              </Link>
            }
          >
            <td className="tabular-nums">{outOf100(score)}</td>
            <td className="user-text">{by}</td>
            <td className="text-muted">
              {fate === "approved" ? (
                <Button
                  small
                  aria-label={`Send back ${id}`}
                  disabled={sending.isPending}
                  onClick={() => sending.mutate([id])}
                >
                  Send back
                </Button>
              ) : (
                FATES[fate]
              )}
            </td>
          </FigureRow>
        ))}
      </FigureTable>
      <ErrorNotice error={sending.error} />
      {sending.data && (
        <Notice tone="good" actions={toValidation}>
          Sent {counted(sending.data.sent, "pair")} back to validation. This benchmark stays as it was frozen.
        </Notice>
      )}
      <div className="flex flex-wrap gap-2">
        {sendable > 0 && (
          <Button busy={sending.isPending} onClick={() => sending.mutate(undefined)}>
            Send {counted(sendable, "pair")} back to validation
          </Button>
        )}
        {!isWhole && pairs.length > AT_FIRST && (
          <Button variant="quiet" onClick={() => setWhole(true)}>
            Show all
          </Button>
        )}
      </div>
    </div>
  );
}

export function GuessablePairs({ place }: { place: Place }): ReactNode {
  const query = useReport<Guessables>(place, "/guessable");
  return (
    <Loaded query={query}>
      {(found) =>
        found.pairs.length > 0 ? (
          <GuessableTable place={place} found={found} />
        ) : (
          <section aria-label={TITLE} className="card px-4 py-3">
            <h2 className="font-semibold">{TITLE}</h2>
            <p className="text-sm text-muted">
              {found.runs > 0
                ? `No pair has scored ${outOf100(found.threshold)} or more without the video and the subtitles.`
                : "To find the pairs that need no video, evaluate a model on the question only, with this judge."}
            </p>
          </section>
        )
      }
    </Loaded>
  );
}
