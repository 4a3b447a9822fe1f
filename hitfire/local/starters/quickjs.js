// What a script finds of Node once it is built for the sandbox. quickjs.wat provides `__host`.
{
  const scope = /** @type {Record<string, any>} */ (globalThis);
  const host = scope.__host;
  /** @type {((text: string) => void)[]} */
  const listeners = [];

  /** @param {any} value */
  const shown = (value) => {
    if (value instanceof Error) return `${value}\n${value.stack}`;
    return typeof value === "object" ? JSON.stringify(value) : String(value);
  };
  /** @param {number} fd */
  const printer = (fd) => (/** @type {unknown[]} */ ...values) =>
    host(fd, `${values.map(shown).join(" ")}\n`);
  /** @param {number} fd */
  const stream = (fd) => ({ write: (/** @type {unknown} */ text) => host(fd, String(text)) });

  const stdin = {
    setEncoding: () => stdin,
    /** @param {string} event @param {(text: string) => void} listener */
    on(event, listener) {
      if (event === "data") listeners.push(listener);
      return stdin;
    },
  };
  scope.process = { stdin, stdout: stream(1), stderr: stream(2), env: {}, argv: [] };
  scope.console = { log: printer(1), error: printer(2), warn: printer(2) };
  scope.require = (/** @type {string} */ name) => {
    throw new Error(`The sandbox has no module "${name}": bundle your bot into one file.`);
  };

  // QuickJS seeds its own generator from the clock, which starts alike in every match.
  let state = host() | 1;
  Math.random = () => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) / 2 ** 32;
  };

  scope.__fail = () => scope.console.error(scope.__error);
  scope.__run = () => {
    for (let text = host(0); text; text = host(0)) {
      for (const listener of listeners) listener(text);
    }
  };
}
