// What every page does without being asked.

document.addEventListener("click", (event) => {
  if (event.target.closest("[data-print]")) print();
  // Plain HTTP has no clipboard API, so a link to copy is selected and copied the old way.
  const copier = event.target.closest("[data-copy]");
  if (copier) {
    document.getElementById(copier.dataset.copy).select();
    if (document.execCommand("copy")) copier.textContent = "Copied";
  }
});

document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm ?? event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

// htmx shows nothing of a failed request, so a tap would seem to have worked. A refresh that
// fails stays quiet, because the next one mends it.
function warn(event, text) {
  if (event.detail.requestConfig.verb === "get") return;
  const notice = Object.assign(document.createElement("p"), { className: "notice error" });
  notice.setAttribute("role", "alert");
  notice.textContent = text;
  document.getElementById("messages").replaceChildren(notice);
  notice.scrollIntoView({ block: "nearest" });
}
document.addEventListener("htmx:sendError", (event) =>
  warn(event, "The server could not be reached. Check the connection and try again."));
document.addEventListener("htmx:responseError", (event) =>
  warn(event, `The server refused that (${event.detail.xhr.status}). Reload the page and try again.`));
