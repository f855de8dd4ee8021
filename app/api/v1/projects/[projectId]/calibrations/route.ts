import { endpoint } from "@/app/api/endpoint";
import { newCalibrationSchema } from "@/lib/pipeline/calibration/calibrations";
import { benchmarkQuerySchema } from "@/lib/pipeline/diagnostics/diagnosis";
import { askReporter } from "@/lib/pipeline/reporter/ask-reporter";

export const GET = endpoint(
  { summary: "Give how far people agree with a benchmark's judges", query: benchmarkQuerySchema },
  ({ actor, param, query }) => askReporter("getCalibrations", actor, param("projectId"), query.benchmarkId),
);

export const POST = endpoint(
  { summary: "Draw a sample of a judge's texts for people to rate", body: newCalibrationSchema },
  ({ actor, param, body }) => askReporter("createCalibration", actor, param("projectId"), body),
);
