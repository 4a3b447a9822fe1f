// Takes a player to their cards when their table starts: once, so that they can come back here.

function goToSeat() {
  const link = document.querySelector("[data-seat]");
  if (!link || sessionStorage.getItem("seated") === link.href) return;
  sessionStorage.setItem("seated", link.href);
  location.assign(link.href);
}

goToSeat();
document.addEventListener("htmx:afterSettle", goToSeat);
