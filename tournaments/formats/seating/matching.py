"""The cheapest way to pair the nodes of a graph."""

from collections.abc import Iterable
from importlib.util import find_spec

from tournaments.formats.seating.lookahead import Pairs

_Edges = list[tuple[int, int, int]]


def match(nodes: int, edges: Iterable[tuple[int, int, int]]) -> Pairs:
    """As many pairs as the (a, b, cost) edges allow, at the lowest total cost."""
    edges = list(edges)
    ceiling = max((cost for _, _, cost in edges), default=0) + 1
    pairs = _heaviest(nodes, [(a, b, ceiling - cost) for a, b, cost in edges])
    return sorted((min(pair), max(pair)) for pair in pairs)


def _in_rust(nodes: int, edges: _Edges) -> Iterable[tuple[int, int]]:
    import rustworkx

    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(nodes))
    graph.add_edges_from(edges)
    return rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)


def _in_python(nodes: int, edges: _Edges) -> Iterable[tuple[int, int]]:
    """The same algorithm, for Windows on ARM. Of equally cheap pairings it may take another."""
    import networkx

    graph = networkx.empty_graph(nodes)
    graph.add_weighted_edges_from(edges)
    return networkx.max_weight_matching(graph, maxcardinality=True)


_heaviest = _in_rust if find_spec("rustworkx") else _in_python
