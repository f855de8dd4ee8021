import { endpoint } from "@/app/api/endpoint";
import { openingSchema } from "@/lib/pipeline/baseline/baselines";
import { setCalibrationOpen } from "@/lib/pipeline/calibration/calibrations";

export const PATCH = endpoint(
  { summary: "Close a calibration, or open it again", body: openingSchema },
  ({ actor, param, body }) =>
    setCalibrationOpen(actor, param("projectId"), param("calibrationId"), body.isOpen),
);
