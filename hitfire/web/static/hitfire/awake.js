// Keeps the screen on. Browsers allow that only over HTTPS, or on the machine that serves the page.

/**
 * Shows `notice` where the screen cannot be kept on. Gives a function that lets it sleep again.
 * @param {HTMLElement} notice
 */
export function keepAwake(notice) {
  let wanted = true;
  /** @type {WakeLockSentinel | undefined} */
  let lock;
  // A lock ends whenever the page is hidden.
  async function ask() {
    if (!wanted || document.hidden) return;
    lock = await navigator.wakeLock?.request("screen").catch(() => undefined);
    if (!wanted) lock?.release();
    notice.hidden = !wanted || Boolean(lock);
  }
  document.addEventListener("visibilitychange", ask);
  ask();
  return () => {
    if (wanted) lock?.release();
    wanted = false;
    notice.hidden = true;
  };
}
