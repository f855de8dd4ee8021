// The core build, without HLS and DASH, comes with no types of its own.
declare module "video.js/core.es.js" {
  export { default } from "video.js";
}
