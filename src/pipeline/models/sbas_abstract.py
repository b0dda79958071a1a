"""A model fine-tuned on sessions, whose output is kept to sentences that a summary can use."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np

from pipeline.models import fine_tuned
from pipeline.models.picking import only_readable
from pipeline.models.task import Example, Summary, Task
from pipeline.rouge.selection import without_near_copies

# ROUGE-1 F1 + ROUGE-2 F1, of 2. A model that repeats itself does so with small, worse changes.
_REPEAT = 1.0

create, load = fine_tuned.create, fine_tuned.load


def summarize(examples: Iterable[Example], task: Task) -> Iterator[Summary]:
    for made in fine_tuned.summarize(examples, task):
        texts, places = made.sentences, made.places
        if task.picking.readable and places:
            scores = np.full(len(texts), np.nan)
            scores[without_near_copies(texts, range(len(texts)), _REPEAT)] = 1
            kept = np.flatnonzero(only_readable(texts, scores, task.picking) == 1)
            texts, places = [texts[at] for at in kept], [places[at] for at in kept]
        yield replace(made, sentences=texts, places=places)
