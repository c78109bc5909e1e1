// The page's own words, which the host has translated.

const all = JSON.parse(document.getElementById("words")?.textContent ?? "{}");

/**
 * @param {string} key
 * @param {Record<string, string | number>} values
 * @returns {string}
 */
export function word(key, values = {}) {
  return String(all[key]).replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}
