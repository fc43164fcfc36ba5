// The model's answer for a case, as c45kb/learning/prediction.py gives it.

const content = JSON.parse(document.getElementById("content").textContent);
const TOLERANCE = 1e-10;
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

// The branches that a case takes at a node, each with its share. A missing value is null.
function branchesTaken(node, values) {
  if (!node.branches) return [];
  const value = values[node.attribute];
  if (value === null) {
    const masses = node.branches.map(([child]) => (content.raw ? 1 : content.nodes[child].mass));
    const total = sum(masses);
    return node.branches.map(([child], i) => [child, masses[i] / total]).filter(([, share]) => share > 0);
  }
  if ("threshold" in node) return [[node.branches[value > node.threshold ? 1 : 0][0], 1]];
  return node.branches.filter(([, , codes]) => codes.includes(value)).map(([child]) => [child, 1]);
}

function heaviest(weights) {
  const bar = Math.max(...weights) - TOLERANCE * sum(weights);
  return content.precedence.find((label) => weights[label] >= bar);
}

// The share of the case at each node that it reaches, its class, and the probabilities if the tree has counts.
function classify(values) {
  const reached = new Map([[0, 1]]);
  const probabilities = content.classes.map(() => 0);
  let mixed = false;
  let last = 0;
  for (const [id, share] of reached) {
    const node = content.nodes[id];
    const taken = branchesTaken(node, values);
    mixed ||= Boolean(node.branches) && values[node.attribute] === null;
    taken.forEach(([child, part]) => reached.set(child, share * part));
    const total = sum(node.counts.map(([, weight]) => weight));
    if (!taken.length) node.counts.forEach(([label, weight]) => (probabilities[label] += (share * weight) / total));
    last = id;
  }
  if (content.raw) return { reached, label: vote(reached) };
  return { reached, probabilities, label: mixed ? heaviest(probabilities) : content.nodes[last].label };
}

// In a raw tree, each branch below a missing value has one vote.
function vote(reached) {
  const labels = new Map();
  for (const id of [...reached.keys()].reverse()) {
    const node = content.nodes[id];
    const votes = content.classes.map(() => 0);
    node.branches?.forEach(([child]) => labels.has(child) && votes[labels.get(child)]++);
    labels.set(id, node.branches ? heaviest(votes) : node.label);
  }
  return labels.get(0);
}

