// Dragging by mouse, pen or finger, and the Enter key.

/** Pixels that a press must travel to become a drag. */
const DRAG_THRESHOLD = 4;

/**
 * Follows a press. `aim` turns the pointer into a target, and `show` previews it. `drop` gets the
 * last target, unless the press never travelled or was cancelled.
 */
export function drag<Target>(
  press: PointerEvent,
  steps: {
    aim(pointer: PointerEvent): Target | undefined;
    show(target?: Target): void;
    drop(target: Target): void;
  },
): void {
  if (press.button !== 0) return;
  const over = new AbortController();
  const { signal } = over;
  let target: Target | undefined;
  const move = (pointer: PointerEvent) => {
    const far = Math.hypot(pointer.clientX - press.clientX, pointer.clientY - press.clientY);
    if (target === undefined && far < DRAG_THRESHOLD) return;
    target = steps.aim(pointer);
    steps.show(target);
  };
  const end = ({ type, timeStamp }: PointerEvent) => {
    over.abort();
    if (target === undefined) return;
    // The click that ends a drag chooses nothing. Input can overtake the timer, so a later click
    // is told apart by its time.
    const swallow = (click: Event) => click.timeStamp <= timeStamp && click.stopPropagation();
    window.addEventListener("click", swallow, { capture: true, signal: AbortSignal.timeout(0) });
    steps.show();
    if (type === "pointerup") steps.drop(target);
  };
  window.addEventListener("pointermove", move, { signal });
  window.addEventListener("pointerup", end, { signal });
  window.addEventListener("pointercancel", end, { signal });
}

/** How many of these elements have their middle before the pointer, across or down. */
export function gapAt(pointer: PointerEvent, elements: Iterable<Element>, axis: "x" | "y"): number {
  const middle = ({ x, y, width, height }: DOMRect) =>
    axis === "x" ? x + width / 2 : y + height / 2;
  return [...elements].filter((it) => middle(it.getBoundingClientRect()) < pointer[axis]).length;
}

/** The pointer, in the units of the drawing that an element is part of. */
export function pointIn(element: SVGGraphicsElement, { clientX, clientY }: MouseEvent): DOMPoint {
  const drawing = element.ownerSVGElement ?? element;
  return new DOMPoint(clientX, clientY).matrixTransform(drawing.getScreenCTM()?.inverse());
}

/** Forms cannot be submitted in a sandboxed frame, so fields listen for Enter themselves. */
export const onEnter = (action: (value: string) => void) => (event: KeyboardEvent) => {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  action((event.target as HTMLInputElement).value);
};

export const onValue = (action: (value: string) => void) => (event: Event) =>
  action((event.target as HTMLInputElement).value);
