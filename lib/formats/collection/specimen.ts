const SPECIMEN_BYTES = 3072;

/**
 * A few bytes from a video's middle. With its size they tell it from a stored one without sending it: cameras
 * with a fixed bit rate make many files of one name and size.
 */
export function specimenRange(size: number): { start: number; end: number } {
  const start = Math.floor(size / 2);
  return { start, end: Math.min(size, start + SPECIMEN_BYTES) };
}
