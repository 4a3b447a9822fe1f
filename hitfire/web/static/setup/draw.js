// Offers what can be done with the players who are ticked.

const form = document.getElementById("draw");

function offer(event) {
  const ticked = [...form.querySelectorAll("[name=player]:checked")];
  while (ticked.length > 2) {
    const [extra] = ticked.splice(ticked[0] === event?.target ? 1 : 0, 1);
    extra.checked = false;
  }
  for (const tool of form.querySelectorAll("[data-ticked]")) {
    tool.hidden = Number(tool.dataset.ticked) !== ticked.length;
  }
}

if (form) {
  form.addEventListener("change", offer);
  // Enter would press the form's first button, which draws again.
  form.elements.table?.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    form.requestSubmit(form.querySelector("[value=fix]"));
  });
  offer();
}
