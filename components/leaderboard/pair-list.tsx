import { useInfiniteQuery } from "@tanstack/react-query";
import Link from "next/link";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { api } from "@/lib/client/api";
import { counted } from "@/lib/formats/count";
import type { Leaderboard } from "@/lib/pipeline/leaderboard/leaderboard";
import type { PairPage } from "@/lib/pipeline/leaderboard/pair-list";
import { FigureRow, FigureTable } from "../agreement/figure-table";
import { ButtonLink } from "../ui/button";
import { Form } from "../ui/form";
import { Notice } from "../ui/notice";
import { ShowMore } from "../ui/show-more";
import { ErrorNotice, Loading } from "../ui/states";
import { Choice, optionsOf } from "./choice";
import { describeCell } from "./confusions";
import { outOf100, shade } from "./figures";
import { apiPath, pathTo, type Place, type Search } from "./place";
import { reportKey } from "./use-report";

interface Props {
  place: Place;
  board: Leaderboard;
}

function Filters({ place, board }: Props): ReactNode {
  const router = useRouter();
  const go = (changes: Search): void =>
    router.push(pathTo(place, { ...place, ...changes }), { scroll: false });
  const confusion = board.confusions.find(({ field }) => field === place.field);
  const withoutCell = { field: undefined, cell: undefined };
  const tasks = board.tasks.map(({ key, name }) => ({ key, name: `${key} ${name}` }));
  return (
    <>
      <div className="flex flex-wrap items-center gap-x-5 gap-y-2">
        <Choice
          label="Task"
          value={place.task ?? ""}
          options={[{ key: "", name: "All" }, ...tasks]}
          onChange={(task) => go({ task })}
        />
        <Choice
          label="Lowest first for"
          value={place.entry ?? ""}
          options={[{ key: "", name: "Nobody" }, ...optionsOf(board.entries)]}
          onChange={(entry) => go({ entry, ...withoutCell })}
        />
        <Form onSubmit={(values) => go({ search: values.text("search").trim() })}>
          <input
            key={place.search}
            type="search"
            name="search"
            maxLength={200}
            aria-label="Find a pair or a clip"
            placeholder="Find a pair or a clip"
            defaultValue={place.search}
            className="control"
          />
        </Form>
      </div>
      {confusion && (
        <Notice
          tone="accent"
          actions={
            <ButtonLink small href={pathTo(place, { ...place, ...withoutCell })}>
              Show all
            </ButtonLink>
          }
        >
          {confusion.name}: {describeCell(confusion, Number(place.cell))}.
        </Notice>
      )}
    </>
  );
}

function PairRow({
  place,
  board,
  pair: { id, scores },
}: Props & { pair: PairPage["pairs"][number] }): ReactNode {
  const link = (
    <Link href={pathTo(place, { pair: id })} prefetch={false} className="link whitespace-nowrap">
      {id}
    </Link>
  );
  return (
    <FigureRow name={link}>
      {board.entries.map((entry) => (
        <td key={entry.id} className="tabular-nums">
          <span
            className="block w-12 rounded-md px-2 text-right"
            style={{ background: shade("accent", scores[entry.id] ?? 0) }}
          >
            {outOf100(scores[entry.id])}
          </span>
        </td>
      ))}
    </FigureRow>
  );
}

export function PairList({ place, board }: Props): ReactNode {
  const { judge, task, search, entry, field, cell } = place;
  const query = { judge, task, search, entry, field, cell };
  const list = useInfiniteQuery({
    queryKey: reportKey(place, "/pairs", query),
    queryFn: ({ pageParam }) =>
      api<PairPage>("GET", apiPath(place, "/pairs"), {
        query: { ...query, from: String(pageParam) },
        patient: true,
      }),
    initialPageParam: 0,
    getNextPageParam: (page) => page.next,
    refetchOnWindowFocus: false,
  });
  const pages = list.data?.pages ?? [];
  const { total = 0, withheld = 0 } = pages[0] ?? {};
  return (
    <>
      <Filters place={place} board={board} />
      {list.isPending && <Loading />}
      <ErrorNotice error={list.error} onRetry={list.refetch} />
      {list.data && total === 0 && <Notice>No pair matches.</Notice>}
      {total > 0 && (
        <FigureTable
          title={counted(total, "pair")}
          note="Scores out of 100. A dash is a pair that has none, which is not a zero."
          columns={["Pair", ...board.entries.map(({ name }) => name)]}
        >
          {pages
            .flatMap((page) => page.pairs)
            .map((pair) => (
              <PairRow key={pair.id} place={place} board={board} pair={pair} />
            ))}
        </FigureTable>
      )}
      {withheld > 0 && (
        <Notice>Not listed: {counted(withheld, "pair")} on clips that you have yet to annotate.</Notice>
      )}
      <ShowMore list={list} />
    </>
  );
}
