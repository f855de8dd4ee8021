import { download } from "@/app/api/download";
import { endpoint } from "@/app/api/endpoint";
import { TABLE_FILES, tableQuerySchema } from "@/lib/pipeline/leaderboard/table-files";
import { askReporter } from "@/lib/pipeline/reporter/ask-reporter";

export const GET = endpoint(
  { summary: "Download a leaderboard as Markdown, LaTeX or CSV", query: tableQuerySchema, produces: "*/*" },
  async ({ actor, param, query }) => {
    const leaderboard = await askReporter(
      "getLeaderboard",
      actor,
      param("projectId"),
      param("benchmarkId"),
      query,
    );
    const { write, contentType } = TABLE_FILES[query.format];
    async function* chunks(): AsyncGenerator<string> {
      yield await Promise.resolve(write(leaderboard));
    }
    const fileName = `${leaderboard.benchmark.name} leaderboard.${query.format}`;
    return download(fileName, chunks(), { "content-type": contentType });
  },
);
