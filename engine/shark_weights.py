"""The networks that benchmarks/tune_shark.py wrote: one for two players, and one for more."""

import json
from pathlib import Path
from typing import Final

from .shark_network import Network

PATH: Final = Path(__file__).with_name("shark_weights.json")
NETWORKS: Final[dict[str, Network]] = {
    name: Network(stored["layers"]) for name, stored in json.loads(PATH.read_bytes()).items()
}
