import { parse } from "csv-parse/sync";
import { XMLParser, XMLValidator } from "fast-xml-parser";
import path from "node:path";
import Markdown from "markdown-to-jsx/react";
import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { beforeAll, expect, test } from "vitest";
import { parse as parseYaml } from "yaml";
import { chartCsv, chartSvg } from "@/components/charts/chart-files";
import { everyFigureCsv, tableCsv } from "@/components/expression/leaderboard-csv";
import { readSubtitles } from "@/lib/formats/subtitles/read";
import { writeVtt } from "@/lib/formats/subtitles/write-vtt";
import { getLeaderboard } from "@/lib/pipeline/leaderboard/leaderboard";
import { TABLE_FILES } from "@/lib/pipeline/leaderboard/table-files";
import { listParticipants, paymentCsv } from "@/lib/pipeline/participants/roll";
import { archiveOf } from "@/lib/pipeline/release/archive";
import { getStatistics } from "@/lib/pipeline/statistics/statistics";
import { saveVariant } from "@/lib/pipeline/variant/variants";
import { config } from "@/lib/platform/config";
import { db } from "@/lib/platform/database/client";
import { leaderboard } from "@/lib/protocols/expression/leaderboard";
import { writeFiles } from "@/lib/protocols/expression/write-files";
import { OPERATOR } from "@/lib/team/access";
import { chainWith } from "@/testing/chains";
import { imported, jsonLines, lineOf, pairOf, readAs } from "@/testing/expression";
import { addSubtitles } from "@/testing/intake";
import { MARKUP_IN_A_NAME, planted, PLANTED_VARIANT } from "@/testing/markup";
import { joined, newLink, newTextStudy } from "@/testing/participants";
import { giveVideo, released } from "@/testing/releases";
import { benchmarkOf, evaluationOf } from "@/testing/small-benchmark";
import { approveAll, exported, newStudy, verifyNext } from "@/testing/study";
import { download } from "./download";

const CUE = { start: 1, end: 2, speaker: planted("speaker"), text: `${planted("subtitle")} --> {\\an8}` };
const folder = () => path.join(config.dataFolder, "releases");

let projectId: string;
let release: Awaited<ReturnType<typeof released>>;

/** Through a renderer that, like the Hub's, lets HTML and links through. */
function expectTextInMarkdown(markdown: string, ...sources: string[]): void {
  const html = renderToStaticMarkup(
    createElement(Markdown, { options: { tagfilter: false }, children: markdown }),
  );
  expect(html).not.toMatch(/<hr|<script|<a[^>]*>a</);
  const text = html.replaceAll("&lt;", "<").replaceAll("&gt;", ">").replaceAll("&amp;", "&");
  for (const source of sources) expect(text).toContain(planted(source));
}

function expectTextInCsv(csv: string, text: string): void {
  const cells = parse(csv, { bom: true }).flat();
  expect(cells).toContain(`'${text}`);
  expect(cells.filter((cell) => cell.startsWith("="))).toEqual([]);
}

beforeAll(async () => {
  const study = await newStudy({ [MARKUP_IN_A_NAME]: [chainWith({ external_reality: planted("draft") })] });
  ({ projectId } = study);
  await db().project.update({ where: { id: projectId }, data: { name: planted("project") } });
  await db().draftRun.updateMany({ data: { author: planted("file") } });
  await giveVideo(study.itemIds[0], { scene: planted("scene") });
  const bytes = Buffer.from(writeVtt([CUE]));
  await addSubtitles(OPERATOR, projectId, {
    fileName: "a.vtt",
    clip: MARKUP_IN_A_NAME,
    language: "en",
    bytes,
  });
  await saveVariant(OPERATOR, projectId, { variant: PLANTED_VARIANT, basedOn: 0 });
  await verifyNext(study.annotator, projectId, { gaze: { kind: "added", value: "away" } });
  await approveAll(study.lead, projectId);
  release = await released(projectId, folder(), { name: planted("release"), licence: planted("licence") });
});

test("JSON Lines give markup back as it was typed", async () => {
  for (const lines of [
    (await exported(projectId)).lines,
    release.lines("qa.jsonl"),
    release.lines("chains.jsonl"),
  ]) {
    for (const text of [planted("draft"), MARKUP_IN_A_NAME])
      expect(JSON.stringify(lines)).toContain(JSON.stringify(text));
  }
});

test("a release's card shows it as text, and its subtitles hold no tag", () => {
  const [, frontMatter, body] = /^---\n([^]*?)\n---\n([^]*)$/.exec(release.text("README.md"))!;
  expect(parseYaml(frontMatter).pretty_name).toBe(`${planted("project")} ${planted("release")}`);
  expectTextInMarkdown(body, "project", "release", "licence", "file", "label", "field", "help");

  const { path: subtitles } = release.release.files.find((file) => file.path.endsWith(".vtt"))!;
  expect(release.text(subtitles).match(/<\w+|-->/g)).toEqual(["-->", "<v"]);
  expect(readSubtitles(Buffer.from(release.text(subtitles))).cues).toEqual([CUE]);
});

test("no file of a release, nor its download, has a name that a system would read as more than a name", async () => {
  expect(release.release.files.filter((file) => /[<>:"\\]/.test(file.path))).toEqual([]);
  const { fileName } = await archiveOf(release.release);
  const { headers } = download(`../"\r\nSet-Cookie: \u202E${fileName}`, "", {});
  const disposition = /^attachment; filename="[\w. -]+"; filename\*=UTF-8''([\w.%~!-]+)$/;
  const [, encoded] = disposition.exec(headers.get("content-disposition")!)!;
  expect(decodeURIComponent(encoded)).toMatch(/^[^<>/\\"\r\n\u202E]+release\.zip$/);
});

test("a chart's SVG and CSV hold it as text", async () => {
  const { distributions } = await getStatistics(OPERATOR, projectId);
  const tally = distributions.find(({ labels }) => labels.includes(planted("label")))!;
  const chart = { ...tally, kind: "stacked", title: planted("title") } as const;
  const svg = chartSvg(chart);
  expect(XMLValidator.validate(svg)).toBe(true);
  expect(svg).not.toMatch(/<hr|<script/);
  const parsed = JSON.stringify(new XMLParser().parse(svg));
  for (const source of ["title", "label"])
    expect(parsed).toContain(JSON.stringify(planted(source)).slice(1, -1));
  expectTextInCsv(chartCsv(chart), planted("label"));
});

test("so do a leaderboard's LaTeX, Markdown and CSV", async () => {
  const { lines } = await exported(projectId);
  const benchmarkId = await benchmarkOf(projectId, lines);
  await evaluationOf(benchmarkId, planted("model"), { [lines[0].id]: lines[0].answer });
  const board = await getLeaderboard(OPERATOR, projectId, benchmarkId, {});
  const latex = TABLE_FILES.tex.write(board);
  expect(latex).not.toContain("\\input");
  expect(latex).toContain(
    String.raw`=1\&\textless{}hr id=z\textgreater{}{[}a{]}(javascript:b)\textbackslash{}input\{c\}{]}{]}\textgreater{}\textless{}script\textgreater{}model &`,
  );
  expectTextInMarkdown(TABLE_FILES.md.write(board), "model");
  expectTextInCsv(TABLE_FILES.csv.write(board), planted("model"));
});

test("and the records, card and payments of a study of texts", async () => {
  const study = await newTextStudy();
  await db().project.update({ where: { id: study.projectId }, data: { name: planted("study") } });
  const author = await joined(await newLink(study.projectId, { name: planted("link"), minWords: 1 }));
  await author.write(planted("story"));
  await author.rate(planted("answer"));
  expectTextInCsv(paymentCsv(await listParticipants(OPERATOR, study.projectId)), planted("link"));

  const { text, release: stored } = await released(study.projectId, folder(), { name: "texts" });
  expectTextInMarkdown(text("README.md"), "study");
  const record = JSON.parse(text(stored.files.find((file) => file.path.startsWith("first_person/"))!.path));
  expect(record.story_collection.final_scenario).toBe(planted("story"));
  expect(Object.values(record.cognitive_questions.summary_answers)[0]).toContain(planted("answer"));
});

test("and the ratings and tables of a study of generated videos", async () => {
  const [prompt] = pairOf("p");
  const line = lineOf(MARKUP_IN_A_NAME, prompt.prompt_id, readAs("weak", "C1"), { rater: planted("rater") });
  const { data } = await imported({
    "prompts.json": JSON.stringify({ prompts: pairOf("p") }),
    [`${MARKUP_IN_A_NAME}/${prompt.prompt_id}.mp4`]: "video",
    "ratings.jsonl": jsonLines([line]),
  });
  const ratings = writeFiles(data).find((file) => file.path === "ratings.jsonl") as { text: string };
  expect(JSON.parse(ratings.text)).toMatchObject({ generator: MARKUP_IN_A_NAME, rater: planted("rater") });
  const board = (await leaderboard(data, { query: {}, giveWay: () => Promise.resolve() }))!;
  for (const write of [tableCsv, everyFigureCsv]) expectTextInCsv(write(board), MARKUP_IN_A_NAME);
});
