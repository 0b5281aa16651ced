// Saves a file through the browser's download.

/** How long a browser gets to start reading it. */
const GRACE_MS = 60_000;

/** The file is named after a title, in whatever script that is written. */
export function saveFile(title: string, extension: string, ...parts: BlobPart[]): void {
  const name =
    title
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join("-")
      .slice(0, 60) ?? "swimscope";
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob(parts, { type: "application/octet-stream" }));
  link.download = `${name}.${extension}`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), GRACE_MS);
}
