import Link from "next/link";
import type { ReactNode } from "react";
import { Moment } from "@/components/history/moment";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import type { RollEntry } from "@/lib/pipeline/participants/roll";
import { FLAG_TITLES } from "@/lib/protocols/care/flag";

const TITLES: Readonly<Partial<Record<string, string>>> = FLAG_TITLES;

interface Props {
  projectId: string;
  entry: RollEntry;
  noun: string;
  onErase: () => void;
}

function Progress({ stage, role, done, total }: RollEntry): ReactNode {
  switch (stage) {
    case "writing":
      return <Badge>Writing</Badge>;
    case "rating":
      return <Badge>{role === "author" ? "Answering" : `${done} of ${total} done`}</Badge>;
    case "profile":
      return <Badge tone="accent">At the optional questions</Badge>;
    case "finished":
      return done < total ? (
        <Badge tone="warn">{`Finished with ${done} of ${total}`}</Badge>
      ) : (
        <Badge tone="good">Finished</Badge>
      );
  }
}

export function RollRow({ projectId, entry, noun, onErase }: Props): ReactNode {
  const { prolificId, reference, rater, isTrial, linkName, item, flags, minutes } = entry;
  return (
    <tr className="border-t align-top *:py-2 *:pr-4">
      <th scope="row" className="text-start font-mono font-normal whitespace-nowrap">
        {prolificId ?? reference} {isTrial && <Badge tone="warn">Trial</Badge>}
        <span className="block text-xs text-muted">{rater}</span>
      </th>
      <td className="user-text min-w-32">{linkName}</td>
      <td>
        <Progress {...entry} />
        {item && (
          <Link
            prefetch={false}
            href={`/projects/${projectId}/items/${item.id}`}
            className="link mt-1 block whitespace-nowrap"
          >
            Their {noun}
          </Link>
        )}
      </td>
      <td>
        <div className="flex flex-wrap gap-1">
          {flags.map((flag) => (
            <Badge key={flag} tone="warn">
              {TITLES[flag] ?? flag}
            </Badge>
          ))}
        </div>
      </td>
      <td className="whitespace-nowrap tabular-nums">{minutes === null ? "–" : `${minutes} min`}</td>
      <td className="whitespace-nowrap">
        Version {entry.consentVersion}
        <span className="block text-xs text-muted">
          <Moment at={entry.consentedAt} />
        </span>
      </td>
      <td className="pr-0! text-end">
        <Button small variant="danger" aria-label={`Erase ${prolificId ?? reference}`} onClick={onErase}>
          Erase…
        </Button>
      </td>
    </tr>
  );
}
