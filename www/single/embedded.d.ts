declare module "virtual:embedded" {
  /** Every embedded file, concatenated, compressed with Zstandard, in base64. */
  export const packed: string;
  /** Where each one starts and ends, once unpacked. */
  export const wasm: [number, number];
  export const lessons: Record<string, [number, number]>;
}
