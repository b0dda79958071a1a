"""How the workflow ran a checkpoint. The checkpoint keeps it, for `gistmill summarize`."""

from contextlib import suppress
from pathlib import Path

from pipeline.config import Config, Decoding, Length, Picking, QuerySource, Settings, Source, View
from pipeline.errors import GistmillError
from pipeline.files import write_json

USES = "systems"


class Use(Settings):
    system: str
    view: View = View()
    query: QuerySource | None = None
    query_words: int = 5
    spacy_model: str | None = None
    source: Source | None = None  # only how it was cleaned
    decoding: Decoding = Decoding()
    length: Length | None = None
    picking: Picking | None = None
    longest_document: int = 0  # that it was run on, in characters

    def write(self, checkpoint: Path) -> None:
        longest = self.longest_document
        with suppress(GistmillError):  # another split's
            longest = max(longest, read_uses(checkpoint).get(self.system, self).longest_document)
        stored = self.plain() | {"longest_document": longest}
        write_json(checkpoint / USES / f"{self.system}.json", stored)


def use_of(config: Config, system: str, source: Source | None = None) -> Use:
    view, query = config.views[config.view_of(system)], config.query_of(system)
    has_lexicon = view.sorted or query or not source  # so that no other system reruns for these
    return Use(
        system=system,
        view=view,
        query=query,
        source=source,
        **(config.plain("query_words", "spacy_model") if has_lexicon else {}),
        **config.systems[system].plain("decoding", "length", "picking"),
    )


def read_uses(checkpoint: Path) -> dict[str, Use]:
    uses = {}
    for path in sorted((checkpoint / USES).glob("[!.]*.json")):
        try:
            uses[path.stem] = Use.model_validate_json(path.read_bytes())
        except ValueError as error:
            raise GistmillError(f"{path} is damaged, or from a newer gistmill: {error}") from None
    return uses
