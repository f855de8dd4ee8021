import type { ReactNode } from "react";
import { counted } from "@/lib/formats/count";
import { Button } from "./button";

interface PagedQuery {
  hasNextPage: boolean;
  isFetchingNextPage: boolean;
  fetchNextPage: () => Promise<unknown>;
}

export function ShowMore({ list, label = "Show more" }: { list: PagedQuery; label?: string }): ReactNode {
  if (!list.hasNextPage) return null;
  return (
    <Button className="self-center" busy={list.isFetchingNextPage} onClick={() => void list.fetchNextPage()}>
      {label}
    </Button>
  );
}

interface FooterProps {
  list: PagedQuery;
  shown: number;
  total: number;
  noun: string;
}

export function ListFooter({ list, shown, total, noun }: FooterProps): ReactNode {
  return (
    <div className="flex items-center justify-center gap-3 text-sm text-muted">
      <span role="status">
        {shown < total && `${shown.toLocaleString("en")} of `}
        {counted(total, noun)}
      </span>
      <ShowMore list={list} />
    </div>
  );
}
