// Playing by keyboard. A button's aria-keyshortcuts is its key, and the arrows walk what can be picked.

const PICKABLE = '#choice button, #hand [aria-disabled="false"], #dispenser button, #ready, #back, #resume';
let typing = false;

const usable = (selector) =>
  [...document.querySelectorAll(selector)].filter((button) => !button.disabled && button.offsetParent);

function pickable() {
  const choices = usable("#choice button");
  return choices.length ? choices : usable(PICKABLE);
}

/** For somebody on a keyboard, puts the focus on the first thing to pick unless it is on one. */
export function offerFocus() {
  const [buttons, focused] = [pickable(), document.activeElement];
  const adrift = focused === document.body || focused.matches("#hand *, #choice *, :disabled, [hidden]");
  if (typing && adrift && !buttons.includes(focused)) buttons[0]?.focus({ preventScroll: true });
}

export function listenToKeys() {
  document.addEventListener("pointerdown", () => (typing = false));
  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
    typing = true;
    const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
    if (step) {
      const buttons = pickable();
      const at = buttons.indexOf(document.activeElement);
      buttons.at(at < 0 ? Math.min(0, step) : (at + step) % buttons.length)?.focus();
      event.preventDefault();
    } else if (!event.repeat) {
      const keysOf = (button) => button.getAttribute("aria-keyshortcuts").toLowerCase().split(" ");
      usable("[aria-keyshortcuts]").find((button) => keysOf(button).includes(event.key.toLowerCase()))?.click();
    }
  });
}
