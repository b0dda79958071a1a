"""gistmill: query-focused and long-document summarization."""

from pipeline.api import score, summarize
from pipeline.errors import GistmillError

__version__ = "0.1.0"
__all__ = ["GistmillError", "__version__", "score", "summarize"]
