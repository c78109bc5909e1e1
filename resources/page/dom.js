// Drawing by description. Elements are kept where they can be, so that an update takes away
// neither the focus nor the button under a finger. Text is only ever set as text.

/** @typedef {{ tag: string, props: Record<string, any>, children: Part[] }} Described */
/** @typedef {Described | string} Part */
/** @typedef {Part | false | null | undefined | 0} Maybe */

const SVG_TAGS = ["svg", "path"];
/** @type {WeakMap<Node, Described>} */
const drawn = new WeakMap();

/**
 * `key` tells an element from its siblings. Names that start with "on" are handlers.
 * @param {string} tag
 * @param {Record<string, any>} props
 * @param {(Maybe | Maybe[])[]} children
 * @returns {Described}
 */
export function h(tag, props, ...children) {
  return { tag, props, children: present(children.flat()) };
}

/**
 * @param {Element} parent
 * @param {Maybe[]} wanted
 */
export function draw(parent, wanted) {
  const parts = present(wanted);
  const spare = [...parent.childNodes];
  const nodes = parts.map((part) => {
    const at = spare.findIndex((node) => fits(node, part));
    return at < 0 ? make(part) : spare.splice(at, 1)[0];
  });
  for (const node of spare) node.remove();
  nodes.forEach((node, at) => {
    const there = parent.childNodes[at] ?? null;
    if (there !== node) parent.insertBefore(node, there);
    update(node, parts[at]);
  });
}

/** @param {Maybe[]} parts */
function present(parts) {
  return /** @type {Part[]} */ (parts.filter(Boolean));
}

/**
 * @param {Node} node
 * @param {Part} part
 */
function fits(node, part) {
  if (typeof part === "string") return node instanceof Text;
  const old = drawn.get(node);
  return old?.tag === part.tag && identity(old) === identity(part);
}

/** @param {Described} part */
function identity(part) {
  return part.props.key ?? part.props.class;
}

/** @param {Part} part */
function make(part) {
  if (typeof part === "string") return document.createTextNode(part);
  if (!SVG_TAGS.includes(part.tag)) return document.createElement(part.tag);
  return document.createElementNS("http://www.w3.org/2000/svg", part.tag);
}

/**
 * @param {any} node
 * @param {Part} part
 */
function update(node, part) {
  if (typeof part === "string") {
    if (node.data !== part) node.data = part;
    return;
  }
  const old = drawn.get(node)?.props ?? {};
  drawn.set(node, part);
  draw(node, part.children); // First, since a select's value must be among its options.
  for (const name of Object.keys({ ...old, ...part.props })) {
    const value = part.props[name];
    if (name.startsWith("on") || name === "value" || name === "checked") {
      if (node[name] !== value) node[name] = value ?? null;
    } else if (name === "key" || value === old[name]) {
      continue;
    } else if (name.startsWith("--")) {
      node.style.setProperty(name, value); // The content security policy forbids the attribute.
    } else if (value === undefined || value === false) {
      node.removeAttribute(name);
    } else {
      node.setAttribute(name, value === true ? "" : value);
    }
  }
}
