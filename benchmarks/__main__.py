"""Run the benchmarks: python -m benchmarks DATA_FOLDER [NAME ...]"""

import argparse
import os
from pathlib import Path

from benchmarks import bart, queries, rouge

BENCHMARKS = {"rouge": rouge.run, "queries": queries.run, "bart": bart.run}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds cnndm/, longsumm/ and rouge/")
    parser.add_argument("names", nargs="*", help=f"any of {', '.join(BENCHMARKS)}; default: all")
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - set(BENCHMARKS):
        parser.error(f"no such benchmark: {', '.join(unknown)}")

    print(f"{os.cpu_count()} cores\n")
    print("| Work | Peer | gistmill | Ratio | Check |\n|---|---|---|---|---|")
    for name in arguments.names or BENCHMARKS:
        for work, peer, ours, check in BENCHMARKS[name](arguments.data):
            print(
                f"| {work} | {peer:.2f} s | {ours:.2f} s | {peer / ours:.1f} | {check} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
