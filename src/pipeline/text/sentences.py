"""Rule-based sentence splitting for news, papers and pre-tokenised text.

Only white space changes: the sentences of a text, joined, hold all of its other characters.
"""

import math
import re
from collections.abc import Iterator
from itertools import pairwise

# Longer "sentences" are tables or unpunctuated text, and are cut into pieces of about 50 words.
MAX_SENTENCE_WORDS = 200
_PIECE_WORDS = 50
_WRAPPED_LINE_LENGTHS = range(50, 101)


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_NEVER_LAST = _words(
    "mr mrs ms dr prof rev fr gen lt col maj sgt cpl pvt pfc spc capt cmdr adm brig gov sen sens "
    "rep reps pres supt det insp atty hon messrs mt e.g i.e cf vs viz resp approx"
)
_BEFORE_NUMBER = _words(
    "no nos fig figs eq eqs eqn sec secs sect tab ch chap vol pp art ref refs alg thm def app ver "
    "jan feb mar apr jun jul aug sep sept oct nov dec ext ca"
)
_SOMETIMES_LAST = _words(
    "al etc inc corp ltd co bros jr sr st ave blvd rd ft dept univ ph.d proc conf intl "
    "calif fla colo conn mich minn tenn ariz okla"
)
# After an abbreviation, one of these shows that a new sentence has begun.
_OPENERS = _words(
    "a after also although an and as at because before both but by despite during each finally "
    "for from furthermore he her here his how however i if in it its many meanwhile moreover most "
    "my no note now on once one other our police she since so some such that the their then there "
    "therefore these they this those though thus to under we what when where which while who why "
    "with yet you"
)
_LEADS_ON = _words("a an the of and or in on to by for with from at as that is are was were")

_OPENING_MARKS = "\"'“‘([`"
_END = re.compile(
    r"""(?P<stop>[.!?…](?<![.!?…]{2})[.!?…]*+)
        (?P<closers>(?:["'”’)\]]|\ (?:''|[”)\]]|-rrb-|-rsb-)(?=\ |$))*+)
        (?P<note>\ ?\[\ ?\d[\d,;–\ -]{0,30}\](?=\ [^a-z]|$)|(?<=[a-z]{3}\.)\d{1,2}(?=\ [A-Z]))?
        (?=\ )
      | (?P<wide>[。！？]++[」』”]?)""",
    re.VERBOSE,
)
_NEXT_WORD = re.compile(r" (?P<marks>[\"'“‘(\[`]*+) ?(?P<word>[^\W_]*+\.?)")
_ATTRIBUTION = re.compile(r" (?:[A-Z][\w.-]* ){1,3}(?:said|says|asked|asks|wrote|shouted)[.,]")
_LABEL = re.compile(r" [(\[]?(?:[A-Z]\.?)?\d| [IVX]{2,4}\b")
_DOTTED = re.compile(r"(?:[a-z]\.)*[a-z]")
_LIST_MARKER = re.compile(r" ?\(?(?:\d{1,2}(?:\.\d{1,2})*|[a-zA-Z])")
_LINE_END = re.compile(r"[.!?…][\"'”’)\] ]{0,4}$")
_BULLET_OR_SPEAKER = re.compile(r"[-*•] |\d{1,2}[.)] |[A-Z]\w*(?: [A-Z\d]\w*)?: ")
_STOP_BEFORE_LOWER = re.compile(r"\.(?<=[a-z]{4}\.) [a-z]")
_STOP_BEFORE_UPPER = re.compile(r"\. [A-Z]")


def split_sentences(text: str) -> list[str]:
    # Where capitals do not mark the start of a sentence, their absence says nothing.
    lower_starts = len(_STOP_BEFORE_LOWER.findall(text.lower() if text.isupper() else text))
    caseless = text.islower() or text.isupper()
    caseless = caseless or (
        lower_starts > 1 and lower_starts > len(_STOP_BEFORE_UPPER.findall(text))
    )
    # In tokenised text, a stop that touches its word is an abbreviation's.
    tokenised = caseless and f"{text} ".count(" . ") > 2 * lower_starts
    sentences: list[str] = []
    for paragraph in _paragraphs(text):
        start = 0
        for end in _END.finditer(paragraph):
            if _ends_sentence(end, start, caseless, tokenised):
                sentences += _within_limit(paragraph[start : end.end()].strip())
                start = end.end()
        if rest := paragraph[start:].strip():
            sentences += _within_limit(rest)
    return sentences


def one_sentence_a_line(summary: str) -> str:
    """A summary as rougeLsum reads it. Line breaks that it already has are taken as given."""
    return "\n".join(lines if len(lines := tidy_lines(summary)) > 1 else split_sentences(summary))


def split_at_stops(summary: str) -> str:
    """The same by the plain rule that other scorers use: a sentence ends at ". ", "! " or "? "."""
    if "\n" in (text := summary.strip()):
        return text
    line = text if text.isprintable() else " ".join(text.split())  # a tab is a space too
    return line.replace(". ", ".\n").replace("! ", "!\n").replace("? ", "?\n")


def lines_of(summary: str) -> list[str]:
    """The sentences of a stored summary."""
    return summary.split("\n") if summary else []


def tidy_lines(text: str) -> list[str]:
    return [" ".join(words) for line in text.split("\n") if (words := line.split())]


def _paragraphs(text: str) -> Iterator[str]:
    """Lines with single spaces, rejoined where a line break falls inside a sentence."""
    lines: list[str] = []
    for raw_line in text.splitlines():
        line = " ".join(raw_line.split())
        if lines and not (line and _continues(lines[-1], line)):
            yield " ".join(lines)
            lines = []
        if line:
            lines.append(line)
    if lines:
        yield " ".join(lines)


def _continues(line: str, next_line: str) -> bool:
    if _BULLET_OR_SPEAKER.match(next_line):
        return False
    last_word = line.rpartition(" ")[2].lower()
    if _LINE_END.search(line[-5:]):
        return last_word[:-1] in _NEVER_LAST or len(line) in _WRAPPED_LINE_LENGTHS
    return (
        next_line[0].islower()
        or line[-1] in ",;-"
        or last_word in _LEADS_ON
        or len(line) in _WRAPPED_LINE_LENGTHS
    )


def _ends_sentence(end: re.Match[str], start: int, caseless: bool, tokenised: bool) -> bool:
    if end["wide"]:
        return True
    text, stop, at = end.string, end["stop"], end.start()
    following = _NEXT_WORD.match(text, end.end())
    assert following
    next_word = following["word"]
    if not next_word.strip(".") and text[end.end() + 1] in ".,;:!?":
        return False
    if at == start or text[at - 1] == " ":
        # A free-standing stop ends a sentence, unless it is part of an ellipsis.
        is_ellipsis = stop.startswith(("..", "…")) or text[max(at - 2, 0) : at] == ". "
        if is_ellipsis or stop != ".":
            return next_word[:1].isupper() or (tokenised and not is_ellipsis)
        return at > start + 1
    if tokenised or (next_word[:1].islower() and not caseless and next_word[1:2].islower()):
        return False
    if stop != "." or end["closers"] or end["note"]:
        trails_off = stop.startswith(("..", "…")) and not next_word[:1].isupper()
        return not (trails_off or (end["closers"] and _ATTRIBUTION.match(text, end.end())))
    if _LIST_MARKER.fullmatch(text, start, at):
        return False
    word = text[text.rfind(" ", 0, at) + 1 : at].lstrip(_OPENING_MARKS).lower()
    word = word.rpartition("-")[2]
    if word in _NEVER_LAST:
        return False
    if word in _BEFORE_NUMBER:
        return not _LABEL.match(text, end.end())
    if word in _SOMETIMES_LAST or _DOTTED.fullmatch(word):
        return next_word.lower() in _OPENERS and not caseless and following["marks"] != "("
    return True


def _within_limit(sentence: str) -> list[str]:
    if sentence.count(" ") < MAX_SENTENCE_WORDS:
        return [sentence]
    words = sentence.split(" ")
    pieces = math.ceil(len(words) / _PIECE_WORDS)
    bounds = [len(words) * piece // pieces for piece in range(pieces + 1)]
    return [" ".join(words[first:last]) for first, last in pairwise(bounds)]
