// Drawing the tree from left to right. Only what is in view is in the document, so any size stays quick.

const ROW = 68;
const BOX = 58;
const LINK = 44;
const byId = (id) => document.getElementById(id);
const weightText = (weight) => String(Number(weight.toFixed(2)));

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function bar(weights) {
  const parts = weights.map(([label, weight]) =>
    element("i", { style: `flex: ${1000 * weight}; background: ${content.classes[label].colour}` }));
  return element("div", { className: "bar" }, ...parts);
}

const ruler = document.createElement("canvas").getContext("2d");
ruler.font = `bold 17px ${getComputedStyle(document.body).fontFamily}`;
const widths = new Map();
function textWidth(text) {
  if (!widths.has(text)) widths.set(text, Math.min(ruler.measureText(text).width, 300));
  return widths.get(text);
}

function captions(node, waiting) {
  const name = node.branches ? content.attributes[node.attribute].name : content.classes[node.label].name;
  const parts = node.mass > 0 && node.counts.length <= 4 ? node.counts.map(([, weight]) => weight) : [node.mass];
  return [waiting ? "?" : name, content.raw ? "" : parts.map(weightText).join(" + ")];
}

// A place for each node that is shown, in reading order. `state` says which nodes are open, and which still wait.
function layOut(state) {
  const places = [];
  const columns = [];
  const stack = [{ id: 0, depth: 0, edge: "", parent: null }];
  let row = 0;
  while (stack.length) {
    const place = stack.pop();
    const node = state.nodes[place.id];
    const waiting = state.waits(place.id);
    const open = node.branches?.length > 0 && !waiting && !state.collapsed.has(place.id);
    const [title, detail] = captions(node, waiting);
    Object.assign(place, { node, waiting, open, title, detail, children: [], y: open ? 0 : ROW * row++ });
    place.parent?.children.push(place);
    places.push(place);
    const column = (columns[place.depth] ??= { edge: 0, box: 70 });
    column.edge = Math.max(column.edge, place.parent ? textWidth(place.edge) + 12 : 0);
    column.box = Math.max(column.box, textWidth(title) + 32, 0.8 * textWidth(detail) + 32);
    const below = open ? [...node.branches].reverse() : [];
    below.forEach(([id, edge]) => stack.push({ id, edge, depth: place.depth + 1, parent: place }));
  }
  let x = 0;
  for (const column of columns) {
    column.x = x + column.edge;
    x = column.x + column.box + LINK;
  }
  for (const place of [...places].reverse()) {
    place.column = columns[place.depth];
    if (place.open) place.y = (place.children[0].y + place.children.at(-1).y) / 2;
  }
  return { places, at: new Map(places.map((place) => [place.id, place])), width: x - LINK + 8, height: ROW * row };
}

function link({ parent, column, y }) {
  const start = parent.column.x + parent.column.box;
  return `M${start} ${parent.y + BOX / 2}h${LINK / 2}V${y + BOX / 2}H${column.x}`;
}

function nodeElement(place, state) {
  const { id, node, column, waiting } = place;
  const share = state.reached.get(id);
  const detail = share < 1 ? `${place.detail} (× ${share.toFixed(2)})` : place.detail;
  const box = element("div", { className: "node", id: `node-${id}`, title: `${place.title}\n${detail}` },
    element("b", {}, place.title), element("small", {}, detail), bar(node.mass > 0 ? node.counts : []));
  box.style.cssText = `left: ${column.x}px; top: ${place.y}px; width: ${column.box}px`;
  box.dataset.id = id;
  box.tabIndex = id === state.selected ? 0 : -1;
  box.role = "treeitem";
  box.ariaLevel = place.depth + 1;
  box.ariaLabel = `${place.edge} ${place.title} ${detail}`;
  box.ariaSelected = id === state.selected;
  box.classList.toggle("waiting", waiting);
  box.classList.toggle("taken", share !== undefined);
  if (node.branches && !waiting) box.ariaExpanded = place.open;
  if (!node.branches && !waiting) {
    box.classList.add("leaf");
    Object.assign(box.style, { background: content.classes[node.label].tint, borderColor: content.classes[node.label].colour });
  }
  return box;
}

function edgeElement({ edge, column, y }, width) {
  const style = `right: ${width - column.x + 4}px; top: ${y + BOX / 2 - 11}px; max-width: ${column.edge}px`;
  return element("div", { className: "edge", title: edge, ariaHidden: true, style }, edge);
}

function draw(state) {
  const { places, width, height } = state.layout;
  const [view, canvas] = [byId("view"), byId("canvas")];
  canvas.style.cssText = `width: ${width}px; height: ${height}px; zoom: ${state.zoom}`;
  const [top, left] = [view.scrollTop / state.zoom - 600, view.scrollLeft / state.zoom - 900];
  const [bottom, right] = [top + view.clientHeight / state.zoom + 1200, left + view.clientWidth / state.zoom + 1800];
  const crosses = (y1, y2, x) => Math.max(y1, y2) > top && Math.min(y1, y2) < bottom && x > left && x < right;
  const shown = places.filter((place) => crosses(place.y, place.y, place.column.x) || place.id === state.selected);
  const linked = places.filter((place) => place.parent && crosses(place.y, place.parent.y, place.column.x));
  const taken = linked.filter((place) => state.reached.has(place.id));
  const hadFocus = canvas.contains(document.activeElement);
  canvas.innerHTML = `<svg width="${width}" height="${height}" aria-hidden="true">
    <path d="${linked.map(link).join("")}"/><path class="taken" d="${taken.map(link).join("")}"/></svg>`;
  for (const place of shown) {
    if (place.parent) canvas.append(edgeElement(place, width));
    canvas.append(nodeElement(place, state));
  }
  if (hadFocus) byId(`node-${state.selected}`)?.focus({ preventScroll: true });
}

