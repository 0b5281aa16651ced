// Full screen, for a lecture.

/** An element that is its whole page takes the page along, so that the next lesson stays full. */
export function toggleFullScreen(element: HTMLElement): void {
  const page = document.documentElement;
  const alone =
    element.offsetWidth >= page.clientWidth && element.offsetHeight >= page.scrollHeight;
  if (document.fullscreenElement) document.exitFullscreen();
  else if (document.fullscreenEnabled) (alone ? page : element).requestFullscreen();
}
