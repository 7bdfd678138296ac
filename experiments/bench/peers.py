"""Time a peer library's call, or generate a benchmark graph with NetworKit.

usage: peers.py PEER EDGES        prints the call's median seconds, and its objective
       peers.py generate KIND EDGES

EDGES has two node numbers on each line, from 0, and may have a weight after them.
Loading the graph is outside the time, except for the peer that reads.
"""

import math
import random
import statistics
import sys
import time
from collections.abc import Callable

import igraph
import infomap
import networkit
import numpy as np
from scipy.special import gammaln, logsumexp

# A call is repeated until this many seconds have passed, at most REPEATS times.
ENOUGH_SECONDS = 4.0
REPEATS = 9


def timed[T](call: Callable[[], T], objective: Callable[[T], float]) -> tuple[float, float]:
    """Return the median time of a call, and the mean objective of its results."""
    times: list[float] = []
    scores: list[float] = []
    began = time.perf_counter()
    while time.perf_counter() - began < ENOUGH_SECONDS and len(times) < REPEATS:
        start = time.perf_counter()
        result = call()
        times.append(time.perf_counter() - start)
        scores.append(objective(result))
    return statistics.median(times), statistics.mean(scores)


def read_networkit(path: str) -> networkit.Graph:
    return networkit.graphio.EdgeListReader(" ", 0).read(path)


def read(path: str) -> tuple[float, float]:
    return timed(lambda: read_networkit(path), lambda g: g.numberOfEdges())


def plm(path: str) -> tuple[float, float]:
    g = read_networkit(path)
    return timed(
        lambda: networkit.community.PLM(g).run(),
        lambda run: networkit.community.Modularity().getQuality(run.getPartition(), g),
    )


def read_igraph(path: str) -> tuple[igraph.Graph, list[float] | None]:
    rows = np.loadtxt(path)
    return igraph.Graph(rows[:, :2].astype(int).tolist()), rows[:, 2].tolist() if rows.shape[1] > 2 else None


def leiden(path: str) -> tuple[float, float]:
    g, weights = read_igraph(path)
    return timed(
        lambda: g.community_leiden("modularity", weights, n_iterations=2),
        lambda found: g.modularity(found.membership, weights),
    )


def surprise(g: igraph.Graph, found: igraph.VertexClustering) -> float:
    """-log10 of the hypergeometric tail of the edges inside communities (Aldecoa & Marin 2011)."""

    def log_choose(a: int, b: np.ndarray) -> np.ndarray:
        return gammaln(a + 1) - gammaln(b + 1) - gammaln(a - b + 1)

    m, pairs, inner_pairs = g.ecount(), math.comb(g.vcount(), 2), sum(math.comb(size, 2) for size in found.sizes())
    inner = m - sum(found.crossing())
    j = np.arange(inner, min(inner_pairs, m, inner + 1000) + 1)
    terms = log_choose(inner_pairs, j) + log_choose(pairs - inner_pairs, m - j) - log_choose(pairs, np.array(m))
    return float(-logsumexp(terms) / math.log(10))


def scan(path: str, objective: str, low: float, high: float) -> tuple[float, float]:
    """Leiden at 19 resolutions. Only the detection is timed, and not the choice among them."""
    g, _ = read_igraph(path)
    return timed(
        lambda: [g.community_leiden(objective, resolution=r, n_iterations=2) for r in np.geomspace(low, high, 19)],
        lambda found: max(surprise(g, one) for one in found),
    )


def map_equation(path: str, trials: int) -> tuple[float, float]:
    links = [(int(row[0]), int(row[1]), *row[2:]) for row in np.loadtxt(path).tolist()]
    times: list[float] = []
    lengths: list[float] = []
    while sum(times) < ENOUGH_SECONDS and len(lengths) < REPEATS:
        search = infomap.Infomap(two_level=True, silent=True, num_trials=trials, seed=len(times) + 1)
        search.add_links(links)
        start = time.perf_counter()
        search.run()
        times.append(time.perf_counter() - start)
        lengths.append(search.codelength)
    return statistics.median(times), statistics.mean(lengths)


def variance(graphs: str) -> tuple[float, float]:
    """Fig. 2 of the Leaders paper with so many graphs a point."""
    points = [(n, step * i) for n, step in [(10, 0.5), (100, 2), (1000, 3), (10000, 4)] for i in range(1, 11)]

    def sample() -> list[float]:
        return [
            float(np.var(igraph.Graph.Erdos_Renyi(n, k / (n - 1)).degree()))
            for n, k in points
            for _ in range(int(graphs))
        ]

    return timed(sample, statistics.mean)


PEERS: dict[str, Callable[[str], tuple[float, float]]] = {
    "read": read,
    "plm": plm,
    "leiden": leiden,
    "rb": lambda path: scan(path, "modularity", 0.5, 256),
    "cpm": lambda path: scan(path, "CPM", 0.005, 0.8),
    "infomap-1": lambda path: map_equation(path, 1),
    "infomap-10": lambda path: map_equation(path, 10),
    "variance": variance,
}


def lfr(nodes: int, mixing: float, degrees: tuple[int, int], sizes: tuple[int, int]) -> networkit.Graph:
    """An LFR graph with the given mean and greatest degree, and least and greatest community."""
    generator = networkit.generators.LFRGenerator(nodes)
    generator.generatePowerlawDegreeSequence(*degrees, -2)
    generator.generatePowerlawCommunitySizeSequence(*sizes, -1)
    generator.setMu(mixing)
    return generator.generate()


GENERATORS: dict[str, Callable[[], networkit.Graph]] = {
    "lfr": lambda: lfr(200_000, 0.3, (20, 100), (20, 200)),
    "social": lambda: lfr(60_000, 0.25, (18, 2500), (30, 5000)),
    "campus": lambda: lfr(18_000, 0.45, (90, 1200), (80, 2500)),
    "internet": lambda: networkit.generators.HyperbolicGenerator(26_000, 7.5, 2.12, 0.7).generate(),
    "random": lambda: networkit.generators.ErdosRenyiGenerator(3000, 50 / 2999).generate(),
    "hyperbolic": lambda: networkit.generators.HyperbolicGenerator(400_000, 10, 2.6, 0.3).generate(),
    "rmat": lambda: networkit.generators.RmatGenerator(17, 15, 0.5, 0.2, 0.2, 0.1).generate(),
    "small-world": lambda: networkit.generators.WattsStrogatzGenerator(30_000, 4, 0.1).generate(),
}


def generate(kind: str, path: str) -> None:
    networkit.setNumberOfThreads(1)
    networkit.setSeed(1, False)
    edges = sorted({(min(u, v), max(u, v)) for u, v in GENERATORS[kind]().iterEdges() if u != v})
    np.savetxt(path, np.unique(edges, return_inverse=True)[1].reshape(-1, 2), fmt="%d")


def main() -> None:
    random.seed(1)
    if sys.argv[1] == "generate":
        generate(*sys.argv[2:])
    else:
        print(*PEERS[sys.argv[1]](sys.argv[2]))


if __name__ == "__main__":
    main()
