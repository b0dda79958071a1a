"""One job's process. Its arguments are PLACES and SETTINGS, both JSON objects, and its LOG.

The settings and the files of PLACES are the arguments of the stage's `run`. An input named `a__b`
is the field `b` of the argument `a`.
"""

import json
import logging
import os
import signal
import sys
import threading
import time
from pathlib import Path

from safetensors import SafetensorError

from pipeline.errors import GistmillError
from pipeline.files import RESULTS, clear_leftovers
from pipeline.progress import log
from pipeline.stages.cards import claim_cards
from pipeline.stages.paths import LOGS
from pipeline.stages.running import run_stage
from pipeline.stages.usage import used_since


def main() -> int:
    started = time.monotonic()
    threading.Thread(target=_end_with_parent, args=[os.getppid()], daemon=True).start()
    places, arguments = map(json.loads, sys.argv[1:3])
    for name, path in places.pop("inputs").items():
        group, _, field = name.rpartition("__")
        (arguments.setdefault(group, {}) if group else arguments)[field] = path
    outputs = {name: Path(path) for name, path in places.pop("outputs").items()}

    try:
        _log_to(Path(sys.argv[3]))
        for path in outputs.values():
            if path.is_relative_to(RESULTS):  # another run may be writing any other
                clear_leftovers(path)
        with claim_cards(places.pop("cards")):
            run_stage(outputs=outputs, **arguments, **places)
    except GistmillError as error:
        log.error(error)
    except (OSError, SafetensorError) as error:
        is_full = any(cause in str(error) for cause in ("No space left", "quota exceeded"))
        log.error(
            f"{error}. The disk is full: free some space and run again." if is_full else error
        )
    except Exception:
        log.exception("this is a fault in gistmill")
    else:
        log.debug(used_since(started))
        return 0
    return 1


def _log_to(file: Path) -> None:
    logging.raiseExceptions = False  # on a full disk, each message would bring a traceback
    log.setLevel(logging.DEBUG)
    log.propagate = False
    job = file.with_suffix("").relative_to(LOGS).as_posix()
    _add_handler(logging.StreamHandler(), logging.INFO, f"[{job}] %(message)s")
    in_file = logging.FileHandler(file, encoding="utf-8")
    _add_handler(in_file, logging.DEBUG, "%(levelname)s: %(message)s")


def _add_handler(handler: logging.Handler, level: int, layout: str) -> None:
    handler.setLevel(level)
    handler.setFormatter(logging.Formatter(layout))
    log.addHandler(handler)


def _end_with_parent(parent: int) -> None:
    """A job that outlived a killed Snakemake could overwrite the next run's result."""
    while os.getppid() == parent:
        time.sleep(0.2)
    os.kill(os.getpid(), signal.SIGTERM)
