"""gistmill beside its peers: python -m benchmarks DATA_FOLDER [NAME ...]"""

import argparse
from importlib import import_module
from pathlib import Path

from benchmarks.common import THREADS

NAMES = "rouge queries selection textrank bart focused long bertsum fine_tuning vectors".split()  # noqa: SIM905


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds cnndm/, longsumm/, pdfs/ and rouge/")
    parser.add_argument("names", nargs="*", help=f"any of {', '.join(NAMES)}; default: all. Or gpu")
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - {*NAMES, "gpu"}:
        parser.error(f"no such benchmark: {', '.join(unknown)}")

    print(f"{THREADS} cores\n")
    print("| Work | Peer | Its seconds | Ours | Ratio | Target | Check |")
    print("|---|---|--:|--:|--:|--:|---|")
    for name in arguments.names or NAMES:
        results = import_module(f"benchmarks.{name}").run(arguments.data.resolve())
        for work, peer, theirs, ours, target, check in results:
            ratio = f"{theirs / ours:,.{0 if theirs > 20 * ours else 1}f}"
            cells = (work, peer, f"{theirs:.3g}", f"{ours:.3g}", ratio, f"{target:g}", check)
            print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
