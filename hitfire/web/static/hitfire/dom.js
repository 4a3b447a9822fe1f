// Builds elements. A child that is not a node goes in as text, so a name is never read as markup.

export function el(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value != null) node.setAttribute(name, value === true ? "" : value);
  }
  node.append(...children.flat().filter((child) => child != null && child !== false));
  return node;
}

/** What the template put in the page with `json_script`. */
export function pageData(id) {
  return JSON.parse(document.getElementById(id).textContent);
}

/** Writing the same words again would lay the page out again, and make a screen reader repeat them. */
export function write(element, words) {
  if (element.textContent !== words) element.textContent = words;
}
