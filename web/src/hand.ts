// Turns drags, taps and keys into changes of the board.

import { cells, figure, highlight, isMan, maskOf, tools } from "./board";
import { byId, make } from "./dom";

/** A man from a square or the tray, on its way to a square or off the board. */
export interface Change {
  man: string;
  from: number | null;
  to: number | null;
}

export interface Listener {
  manOn(square: number): string;
  /** The visitor wants to read about a square. */
  point(square: number): void;
  /** A drag has come this far. With null, it was given up. */
  preview(change: Change | null): void;
  apply(change: Change): void;
  /** An empty square was chosen with nothing in hand. */
  choose(square: number): void;
}

type Held = Omit<Change, "to">;

/** A pointer that moves fewer pixels than this has only tapped. */
const SLACK = 6;

const STEPS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
  Home: [-7, 0],
  End: [7, 0],
};

let held: Held | null = null;

export function hold(next: Held | null): void {
  held = next;
  highlight("held", maskOf(held?.from));
  for (const [man, button] of tools)
    button.ariaPressed = String(held?.from === null && held.man === man);
}

function squareUnder({ clientX, clientY }: PointerEvent): number | null {
  const square = cells.findIndex((cell) => cell === document.elementFromPoint(clientX, clientY));
  return square < 0 ? null : square;
}

export function listen(listener: Listener): void {
  /** A drag ends with a click, which is no tap. */
  let dragged = false;

  function tap(square: number): void {
    const [before, man] = [held, listener.manOn(square)];
    hold(!before && man ? { man, from: square } : null);
    if (before && before.from !== square) listener.apply({ ...before, to: square });
    else if (!man) listener.choose(square);
    listener.point(square);
  }

  function drag(start: PointerEvent, lifted: Held): void {
    if (!lifted.man || start.button !== 0 || !start.isPrimary) return;
    const [ghost, over] = [make("div", "ghost", figure(lifted.man)), new AbortController()];
    let to: number | null | undefined;
    const on = <K extends keyof WindowEventMap>(
      type: K,
      act: (event: WindowEventMap[K]) => void,
    ): void => addEventListener(type, act, { signal: over.signal });
    const end = (dropped: boolean): void => {
      over.abort();
      ghost.remove();
      highlight("hovered", 0n);
      if (to === undefined) return;
      listener.preview(null);
      if (dropped && to !== lifted.from) listener.apply({ ...lifted, to });
    };
    on("pointermove", (event) => {
      if (!event.isPrimary) return;
      if (to === undefined) {
        if (Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) < SLACK)
          return;
        dragged = true;
        hold(null);
        ghost.style.width = `${byId("board").clientWidth / 8}px`;
        document.body.append(ghost);
      }
      Object.assign(ghost.style, { left: `${event.clientX}px`, top: `${event.clientY}px` });
      const square = squareUnder(event);
      if (square === to) return;
      to = square;
      highlight("hovered", maskOf(to));
      listener.preview({ ...lifted, to });
    });
    on("pointerup", (event) => event.isPrimary && end(true));
    on("pointercancel", () => end(false));
    on("keydown", (event) => event.key === "Escape" && end(false));
  }

  function press(event: KeyboardEvent, square: number): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const [key, step] = [event.key, STEPS[event.key]];
    if (step) {
      const within = (line: number): number => Math.min(7, Math.max(0, line));
      cells[within((square % 8) + step[0]) + 8 * within((square >> 3) + step[1])]?.focus();
    } else if (key === "Enter" || key === " ") {
      tap(square);
    } else if (key === "Delete" || key === "Backspace" || isMan(key)) {
      hold(null);
      listener.apply({ man: isMan(key) ? key : "", from: null, to: square });
    } else {
      return;
    }
    event.preventDefault();
  }

  addEventListener("pointerdown", () => (dragged = false), { capture: true });
  addEventListener("keydown", (event) => event.key === "Escape" && hold(null));
  cells.forEach((cell, square) => {
    cell.onpointerdown = (event) => drag(event, { man: listener.manOn(square), from: square });
    cell.onpointermove = (event) => event.buttons === 0 && listener.point(square);
    cell.onclick = () => dragged || tap(square);
    cell.onkeydown = (event) => press(event, square);
    cell.onfocus = () => {
      for (const other of cells) other.tabIndex = other === cell ? 0 : -1;
      listener.point(square);
    };
  });
  for (const [man, button] of tools) {
    button.onpointerdown = (event) => drag(event, { man, from: null });
    button.onclick = (event) => {
      if (dragged && event.detail > 0) return;
      const before = held;
      if (man === "" && before?.from != null) {
        hold(null);
        listener.apply({ ...before, to: null });
      } else {
        hold(before?.from === null && before.man === man ? null : { man, from: null });
      }
    };
  }
  hold(null);
}
