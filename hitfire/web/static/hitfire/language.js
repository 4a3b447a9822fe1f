// The page's language. A page in English, or a replay saved as a file, loads no catalog.

/** @typedef {Record<string, string | number | null | undefined>} Values */

/** @type {import("./types.js").Catalog | undefined} */
const catalog = Reflect.get(globalThis, "django");

const spoken = document.documentElement.lang || "en";
// `Intl` throws on other tags, such as the en-US@posix of a Linux with no locale.
const regional = new RegExp(`^${spoken}(-[a-z]{2}|-\\d{3})?$`, "i");
/** For `Intl`. A browser set to de-AT or en-US keeps its own way with dates and numbers. */
export const locale = navigator.languages.find((tag) => regional.test(tag)) ?? spoken;

/** @type {(text: string, values: Values) => string} A value is never searched for placeholders. */
const fill = (text, values) => text.replace(/%\((\w+)\)s/g, (_, name) => String(values[name] ?? ""));

/** @type {(text: string, values?: Values) => string} */
export const gettext = (text, values = {}) => fill(catalog?.gettext(text) ?? text, values);

/** @type {(context: string, text: string, values?: Values) => string} */
export const pgettext = (context, text, values = {}) => fill(catalog?.pgettext(context, text) ?? text, values);

/** @type {(one: string, many: string, count: number, values?: Values) => string} `%(count)s` is filled in. */
export const ngettext = (one, many, count, values = {}) =>
  fill(catalog?.ngettext(one, many, count) ?? (count === 1 ? one : many), { count: number(count), ...values });

/** @type {(value: number, options?: Intl.NumberFormatOptions) => string} */
export const number = (value, options = { useGrouping: false }) => value.toLocaleString(locale, options);

const lists = new Intl.ListFormat(spoken === "en" ? "en-GB" : locale);
/** @type {(parts: string[]) => string} Such as "Ada, Bo and Cy". */
export const listed = (parts) => lists.format(parts);
