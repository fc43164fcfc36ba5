// The page's state, and the controls that change it.

const FINISHED = content.steps.length;
const OPEN_NODES = 80;
const state = { step: 0, zoom: 1, selected: 0, reached: new Map(), collapsed: new Set() };

function refresh() {
  state.layout = layOut(state);
  if (!state.layout.at.has(state.selected)) state.selected = 0;
  draw(state);
}

function parentsOf(nodes) {
  const parents = new Map([[0, null]]);
  for (const id of parents.keys()) nodes[id].branches?.forEach(([child]) => parents.set(child, id));
  return parents;
}

function select(id) {
  state.selected = id;
  refresh();
  byId(`node-${state.selected}`).scrollIntoView({ block: "nearest", inline: "nearest" });
}

function showPanel(...children) {
  byId("case").hidden = true;
  byId("panel").hidden = false;
  byId("panel").replaceChildren(...children);
  byId("panel").parentNode.scrollTop = 0;
}

function showStep(step) {
  showPanel();
  byId("panel").innerHTML = step.html; // c45kb wrote this, with every name and value escaped
}

function goTo(number) {
  state.step = Math.min(Math.max(number, 0), FINISHED);
  const finished = state.step === FINISHED;
  const done = content.steps.slice(0, state.step + 1);
  const pending = new Set(content.steps.slice(state.step + 1).filter((step) => step.grows).map((step) => step.node));
  state.nodes = finished ? content.nodes : Object.assign({}, ...done.map((step) => step.patch));
  state.waits = (id) => pending.has(id);
  state.parents = parentsOf(state.nodes);
  state.reached = new Map();
  state.collapsed = new Set(finished ? [...state.parents.values()].slice(OPEN_NODES).filter(Boolean) : []);
  byId("position").value = `Step ${state.step + 1} of ${FINISHED + 1}`;
  byId("first").ariaDisabled = byId("previous").ariaDisabled = state.step === 0;
  byId("next").ariaDisabled = byId("last").ariaDisabled = finished;
  if (finished) describe(0);
  else showStep(done.at(-1));
  select(finished ? 0 : done.at(-1).node ?? 0);
}

function table(header, rows) {
  const line = (tag) => (cells) => element("tr", {}, ...cells.map((cell) => element(tag, { className: "left" }, cell)));
  return element("table", {}, line("th")(header), ...rows.map(line("td")));
}

// The side panel for a node of the finished tree.
function describe(id) {
  const node = content.nodes[id];
  const tests = [];
  for (let below = id; below !== 0; below = state.parents.get(below)) {
    const above = content.nodes[state.parents.get(below)];
    const [, edge, codes] = above.branches.find(([child]) => child === below);
    tests.unshift(`${content.attributes[above.attribute].name} ${!codes ? "" : codes.length > 1 ? "in " : "= "}${edge}`);
  }
  const parts = [element("h2", {}, id ? tests.slice(-12).join(" and ") : "The finished tree")];
  if (tests.length > 12) parts[0].prepend("… ");
  if (!content.raw) {
    const counts = node.mass > 0 ? node.counts.map(([label, weight]) => [content.classes[label].name, weightText(weight)]) : [];
    parts.push(counts.length ? table([content.target, "examples"], counts) : element("p", {}, "No example came here."));
  }
  if (node.branches) parts.push(element("p", {}, "Pick a leaf to see its Horn clause."));
  else parts.push(element("h3", {}, "Its Horn clause"), element("pre", {}, content.clauses[id]));
  const rows = content.rows?.[id];
  if (rows) parts.push(element("h3", {}, rows.length < node.mass - 0.5 ? "Its first examples" : "Its examples"), table(content.header, rows));
  showPanel(...parts);
}

function pick(id) {
  const step = content.steps.slice(0, state.step + 1).findLast((each) => each.node === id);
  if (state.step === FINISHED) describe(id);
  else if (step) showStep(step);
  select(id);
}

function toggle(id) {
  if (!state.collapsed.delete(id)) state.collapsed.add(id);
  select(id);
}

function zoomTo(zoom) {
  state.zoom = Math.min(Math.max(zoom, 0.1), 3);
  select(state.selected);
}

function fit(least = 0) {
  const view = byId("view");
  const scale = Math.min((view.clientWidth - 30) / state.layout.width, (view.clientHeight - 30) / state.layout.height);
  zoomTo(Math.min(Math.max(scale, least), 1.4));
}

const tested = [...new Set(Object.values(content.nodes).map((node) => node.attribute))].filter((a) => a !== undefined);

function buildForm() {
  for (const a of tested.sort((x, y) => x - y)) {
    const { name, values } = content.attributes[a];
    const input = values ? element("select") : element("input", { type: "number", step: "any" });
    if (values) ["", ...values].forEach((text, i) => input.append(element("option", { value: i ? i - 1 : "" }, text)));
    input.id = `value-${a}`;
    byId("values").append(element("label", { htmlFor: input.id }, name), input);
  }
}

function answerCase() {
  const values = content.attributes.map(() => null);
  tested.forEach((a) => (values[a] = byId(`value-${a}`).value === "" ? null : Number(byId(`value-${a}`).value)));
  const { reached, probabilities, label } = classify(values);
  const parts = [element("p", {}, element("b", {}, `${content.target} = ${content.classes[label].name}`))];
  if (probabilities) {
    const rows = probabilities.map((p, c) => {
      const share = bar([[c, p]]);
      share.append(element("i", { style: `flex: ${1000 * (1 - p)}` }));
      return [content.classes[c].name, element("data", { value: p }, p.toFixed(3)), share];
    });
    parts.push(table([content.target, "probability", ""], rows));
  }
  byId("answer").replaceChildren(...parts);
  state.reached = reached;
  const single = [...reached.values()].every((share) => share === 1);
  if (reached.size <= OPEN_NODES || single) reached.forEach((_, id) => state.collapsed.delete(id));
  select(single ? [...reached.keys()].at(-1) : 0);
}

function tryCase() {
  if (state.step !== FINISHED) goTo(FINISHED);
  if (!byId("values").length) buildForm();
  byId("panel").hidden = true;
  byId("case").hidden = false;
  answerCase();
  byId("values").elements[0]?.focus();
}

function moveInTree(key) {
  const { places, at } = state.layout;
  const place = at.get(state.selected);
  const foldable = place.node.branches?.length > 0 && !place.waiting;
  const index = places.indexOf(place);
  if (key === "ArrowDown") pick((places[index + 1] ?? place).id);
  else if (key === "ArrowUp") pick((places[index - 1] ?? place).id);
  else if (key === "ArrowRight" && place.open) pick(place.children[0].id);
  else if (key === "ArrowLeft" && !place.open) pick((place.parent ?? place).id);
  else if (foldable) toggle(place.id);
  byId(`node-${state.selected}`).focus({ preventScroll: true });
}

const actions = {
  first: () => goTo(0),
  previous: () => goTo(state.step - 1),
  next: () => goTo(state.step + 1),
  last: () => goTo(FINISHED),
  smaller: () => zoomTo(state.zoom / 1.25),
  larger: () => zoomTo(state.zoom * 1.25),
  fit: () => fit(),
  expand: () => { state.collapsed.clear(); select(state.selected); },
  collapse: () => { state.collapsed = new Set([...state.parents.values()].filter(Boolean)); select(0); },
  try: tryCase,
};
const KEYS = {
  Home: "first", p: "previous", PageUp: "previous", n: "next", PageDown: "next", End: "last",
  "-": "smaller", "+": "larger", "=": "larger", 0: "fit", c: "try",
};

Object.entries(actions).forEach(([id, action]) => (byId(id).onclick = action));
byId("values").oninput = answerCase;
byId("values").onsubmit = (event) => event.preventDefault();
byId("view").onscroll = window.onresize = () => draw(state);
byId("canvas").onclick = (event) => {
  const place = state.layout.at.get(Number(event.target.closest(".node")?.dataset.id));
  if (!place) return;
  // A click opens a closed node. A second click on an open one closes it.
  const folds = place.node.branches?.length > 0 && (!place.open || place.id === state.selected);
  pick(place.id);
  if (folds) toggle(place.id);
};
document.onkeydown = (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.closest("form")) return;
  const inTree = event.target === document.body || event.target.closest("#canvas");
  const arrow = event.key.startsWith("Arrow") && !event.target.closest("aside");
  const action = actions[KEYS[event.key] ?? KEYS[event.key.toLowerCase()]];
  if (arrow || (inTree && ["Enter", " "].includes(event.key))) moveInTree(event.key);
  else if (action) action();
  else return;
  event.preventDefault();
};

byId("stepping").hidden = !FINISHED;
byId("legend").append(...content.classes.map(({ name, colour }) =>
  element("span", {}, element("i", { style: `background: ${colour}` }), name)));
goTo(FINISHED);
fit(0.75);
goTo(0);
