// Decodes and compares downloaded images and screenshots.

/** Runs in the page. */
async function decodeFrame([base64, type, framePosition]) {
  const data = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  const decoder = new ImageDecoder({ data, type });
  await Promise.all([decoder.completed, decoder.tracks.ready]);
  const { frameCount } = decoder.tracks.selectedTrack;
  const { image } = await decoder.decode({ frameIndex: framePosition === "first" ? 0 : frameCount - 1 });
  const { displayWidth: width, displayHeight: height } = image;
  const context = new OffscreenCanvas(width, height).getContext("2d");
  context.drawImage(image, 0, 0);
  const bytes = Array.from(context.getImageData(0, 0, width, height).data, (byte) => String.fromCharCode(byte));
  return { width, height, frameCount, rgba: btoa(bytes.join("")) };
}

/** The first or last frame of a PNG or a GIF, with each pixel as red, green, blue and alpha. */
export async function decodeImage(page, bytes, framePosition = "last") {
  const type = bytes.subarray(0, 3).toString() === "GIF" ? "image/gif" : "image/png";
  const { rgba, ...frame } = await page.evaluate(decodeFrame, [bytes.toString("base64"), type, framePosition]);
  const buffer = Buffer.from(rgba, "base64");
  return {
    ...frame,
    pixels: Array.from({ length: buffer.length / 4 }, (_, index) => buffer.subarray(4 * index, 4 * index + 4)),
  };
}

/** Relative luminance, as defined by WCAG 2. */
function getLuminance([red, green, blue]) {
  const linearize = (byte) => (byte <= 10 ? byte / 255 / 12.92 : ((byte / 255 + 0.055) / 1.055) ** 2.4);
  return 0.2126 * linearize(red) + 0.7152 * linearize(green) + 0.0722 * linearize(blue);
}

export function getContrastRatio(a, b) {
  const [darker, lighter] = [getLuminance(a), getLuminance(b)].sort((x, y) => x - y);
  return (lighter + 0.05) / (darker + 0.05);
}

/** Counts the pixels whose contrast with `backgroundRgb` is at least 3, the WCAG minimum for graphics. */
export const countContrastingPixels = ({ pixels }, backgroundRgb) =>
  pixels.filter((pixel) => getContrastRatio(pixel, backgroundRgb) >= 3).length;

/** Counts the pixels with a contrast ratio of at least 2 between two images of equal width. */
export const countDifferingPixels = (a, b) =>
  a.pixels.filter((pixel, index) => b.pixels[index] && getContrastRatio(pixel, b.pixels[index]) >= 2).length;
