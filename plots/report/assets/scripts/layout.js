// Places the nodes of a small graph, so as to keep the stress
//
//   Σ (|z_i − z_j| − d_ij)² / d_ij²
//
// low, where d_ij is the length of a shortest path. It uses stochastic gradient descent (Zheng, Pawar and
// Goodman, doi:10.1109/TVCG.2018.2859997) from a fixed seed, so a group always looks the same.

const EPOCHS = 60;
const LAST_RATE = 0.05;

/** Returns a generator of numbers between 0 and 1 (Park and Miller). */
function seededRandom() {
  let state = 1;
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
}

function distancesFrom(source, neighbours) {
  const distances = new Map([[source, 0]]);
  for (const [u, distance] of distances) {
    for (const v of neighbours[u]) {
      if (!distances.has(v)) distances.set(v, distance + 1);
    }
  }
  return distances;
}

/** Returns every pair with its distance. Nodes that no path joins are as far apart as the farthest that one does. */
function targetPairs(neighbours) {
  const pairs = neighbours.flatMap((_, i) => {
    const distances = distancesFrom(i, neighbours);
    return neighbours.slice(0, i).map((_, j) => ({ i, j, distance: distances.get(j) }));
  });
  const longest = pairs.reduce((most, { distance }) => Math.max(most, distance ?? 0), 2);
  for (const pair of pairs) pair.distance ??= longest;
  return { pairs, longest };
}

function shuffle(list, random) {
  for (let i = list.length - 1; i > 0; i--) {
    const j = Math.floor(random() * (i + 1));
    [list[i], list[j]] = [list[j], list[i]];
  }
}

/** Returns an {x, y} for each node, given the lists of their neighbours. An edge is about 1 long. */
export function layOut(neighbours) {
  const random = seededRandom();
  const places = neighbours.map(() => ({ x: random(), y: random() }));
  const { pairs, longest } = targetPairs(neighbours);
  const firstRate = longest ** 2;
  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    const rate = firstRate * (LAST_RATE / firstRate) ** (epoch / (EPOCHS - 1));
    shuffle(pairs, random);
    for (const { i, j, distance } of pairs) {
      const dx = places[i].x - places[j].x;
      const dy = places[i].y - places[j].y;
      const apart = Math.hypot(dx, dy) || 1e-9;
      const pull = (Math.min(rate / distance ** 2, 1) * (apart - distance)) / (2 * apart);
      places[i].x -= pull * dx;
      places[i].y -= pull * dy;
      places[j].x += pull * dx;
      places[j].y += pull * dy;
    }
  }
  return places;
}
