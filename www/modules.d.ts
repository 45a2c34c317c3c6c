declare module "*.css" {
  const text: string;
  export default text;
}

declare module "gifenc" {
  type Colors = number[][];
  export function quantize(pixels: Uint8ClampedArray, maxColors: number): Colors;
  export function nearestColorIndex(colors: Colors, pixel: number[]): number;
  export function GIFEncoder(): {
    writeFrame(indices: Uint8Array, width: number, height: number, options: object): void;
    finish(): void;
    bytes(): Uint8Array<ArrayBuffer>;
  };
}
