// Printing a lesson. Ctrl+P gives the handout. The browser's menu cannot wait for the handout's
// code to be fetched, so it gives the present step, laid out for a sheet.

function printHandout(event: KeyboardEvent): void {
  const scope = document.querySelector("swim-scope");
  if (!scope || event.key !== "p" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  // The element says why, if it cannot.
  scope.print().catch(() => {});
}

/** No picture can be measured on paper, so it takes its size on screen first. */
function fitSheet({ type }: Event): void {
  document.querySelector(".full")?.classList.toggle("sheet", type === "beforeprint");
  // Asking redraws it at once. A lesson that was refused has said so already.
  document.querySelector("swim-scope")?.ready.catch(() => {});
}

addEventListener("keydown", printHandout, true);
addEventListener("beforeprint", fitSheet);
addEventListener("afterprint", fitSheet);
