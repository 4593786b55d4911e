// The tray of pieces and tools. It is one stop for the Tab key, and the arrows move within it.

import { figure, nameOf, NAMES } from "./board";
import { byId, make } from "./dom";

/** The tool that lets a finger lift a man. */
export const MOVE = "move";
export const REMOVE = "";

const capitals = Object.keys(NAMES);
const STEPS: Record<string, number> = {
  ArrowLeft: -1,
  ArrowRight: 1,
  ArrowUp: -capitals.length - 1,
  ArrowDown: capitals.length + 1,
};

function button(man: string): HTMLButtonElement {
  if (man === MOVE || man === REMOVE) return make("button", "tool word", man ? "Move" : "Remove");
  const title = `Add a ${nameOf(man)}`;
  return Object.assign(make("button", "tool", figure(man)), { title, ariaLabel: title });
}

/** The buttons, by the letter that each puts on a square. */
export const tools: Map<string, HTMLButtonElement> = new Map(
  [...capitals, MOVE, ...capitals.map((letter) => letter.toLowerCase()), REMOVE].map((man) => [
    man,
    button(man),
  ]),
);

const buttons = [...tools.values()];
buttons.forEach((tool, i) => {
  tool.tabIndex = i === 0 ? 0 : -1;
  tool.onfocus = () => buttons.forEach((other) => (other.tabIndex = other === tool ? 0 : -1));
  tool.onkeydown = (event) => {
    const step = STEPS[event.key];
    if (!step || event.altKey) return;
    event.preventDefault();
    buttons.at((i + step) % buttons.length)?.focus();
  };
});
byId("tray").append(...buttons);
