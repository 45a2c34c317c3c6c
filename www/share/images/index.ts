// The image exporters. They are loaded lazily, on the first PNG or GIF export.

export { encodeGif } from "./gif.js";
export { encodePng } from "./rasterize.js";
