// A queue of walk-ins is typed without touching anything but the keyboard.

function focusName() {
  if (location.hash === "#add") document.querySelector("#add [name=name]")?.focus();
}

// The browser moves the focus to the address's fragment once the page has loaded.
addEventListener("load", () => setTimeout(focusName));
document.addEventListener("click", (event) => {
  if (event.target.closest("a[href='#add']")) setTimeout(focusName);
});
