// Shows the options that fit the box that is picked, and marks those that differ from its leaflet.

/** @typedef {Record<string, string | number | boolean | null>} Options */
/** @typedef {HTMLInputElement | HTMLSelectElement} Control */

/** @type {Record<string, {values: Options, leaflet: Options}>} */
const boxes = JSON.parse(document.getElementById("options-by-box")?.textContent ?? "{}");
const shownFor = /** @type {HTMLInputElement} */ (document.querySelector("[name=options_for]"));
const form = /** @type {HTMLFormElement} */ (shownFor.form);

/** @type {(control: Control) => string} */
const read = (control) => (control instanceof HTMLInputElement && control.type === "checkbox" ? String(control.checked) : control.value);

/** @type {(control: Control, value: string) => void} */
function write(control, value) {
  if (control instanceof HTMLInputElement && control.type === "checkbox") control.checked = value === "true";
  else control.value = value;
}

function show() {
  const picked = String(new FormData(form).get("edition"));
  const [box, before] = [boxes[picked], boxes[shownFor.value]];
  if (!box) return;
  for (const part of /** @type {NodeListOf<HTMLElement>} */ (form.querySelectorAll("[data-option]"))) {
    const key = part.dataset.option ?? "";
    const control = /** @type {Control} */ (part.querySelector("input, select"));
    const fits = key in box.values;
    // What somebody has set stays. The rest comes with the box.
    const untouched = !before || !(key in before.values) || read(control) === String(before.values[key] ?? "");
    if (fits && box !== before && untouched) write(control, String(box.values[key] ?? ""));
    part.hidden = !fits;
    const departs = key in box.leaflet && read(control) !== String(box.leaflet[key]);
    part.querySelector("[data-departs]")?.toggleAttribute("hidden", !departs);
  }
  shownFor.value = picked;
}

form.addEventListener("change", show);
// Going back brings the choices as they were left, and no event says so.
addEventListener("pageshow", show);
