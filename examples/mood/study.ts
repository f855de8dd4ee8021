import { writeCsv } from "@/lib/formats/csv";
import { isTable } from "@/lib/formats/file-names";
import { readTable } from "@/lib/formats/table/read";
import type { Study, StudyFindings } from "@/lib/protocols/study";
import { asText } from "@/lib/protocols/value";

const COLUMNS = { id: { required: true }, text: { required: true }, source: {} };

export const moodStudy: Study = {
  takes: "Tables with the columns id, text and source.",

  async readFiles(files) {
    const found: Required<Pick<StudyFindings, "texts" | "problems">> = { texts: [], problems: [] };
    for (const file of [...files.sizes.keys()].filter(isTable)) {
      const { rows, problems } = readTable(await files.read(file), COLUMNS);
      found.problems.push(...problems.map((problem) => ({ ...problem, file })));
      for (const { id, text, source } of rows.map(({ cells }) => cells))
        found.texts.push({ key: id, text, metadata: { source }, file });
    }
    return found;
  },

  writeFiles({ records }) {
    const rows = records.map(({ item, rater, values }) => [
      item,
      rater,
      Number(asText(values.mood)),
      asText(values.reason),
    ]);
    return [{ path: "moods.csv", text: writeCsv([["id", "reader", "mood", "reason"], ...rows]) }];
  },

  reports: {
    cheerful: ({ records }) => ({
      count: records.filter(({ values }) => values.mood === "1").length,
      of: records.length,
    }),
  },
};
