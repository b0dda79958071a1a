"""Stand-ins for what lies on the network: a server on loopback, and a git repository."""

import hashlib
import json
import shutil
import subprocess
import threading
from collections import Counter
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from zipfile import ZipFile

from tests.helpers import SAMPLE

TALK = "A Talk: on Rivers?"
TALK_SENTENCE = "We measure the delta with simple gauges before the spring flood."


@contextmanager
def serving():
    """`files` maps a path to its content, or to a function that answers for itself."""
    files, etags, visits = {}, {}, Counter()

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            self.send_response(200 if self.path in files else 404)
            content = files.get(self.path, b"")
            self.send_header("Content-Length", str(len(content)))
            self.send_header("X-Repo-Commit", "0" * 40)
            self.send_header(
                "X-Linked-Etag", etags.get(self.path, hashlib.sha256(content).hexdigest())
            )
            self.end_headers()

        def do_GET(self):
            visits[self.path] += 1
            with suppress(ConnectionError):
                if callable(content := files.get(self.path, b"")):
                    content(self)
                else:
                    self.do_HEAD()
                    self.wfile.write(content)

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as running:
        running.files, running.etags, running.visits = files, etags, visits
        running.url = f"http://127.0.0.1:{running.server_port}"
        threading.Thread(target=running.serve_forever, args=(0.01,), daemon=True).start()
        yield running
        running.shutdown()


def longsumm_published(folder, url):
    """What the organisers publish: summaries and links, but no paper."""
    shutil.copytree(SAMPLE / "longsumm/abstractive_summaries", folder / "abstractive_summaries")
    for file in folder.rglob("*.json"):
        blog = json.loads(file.read_text(encoding="utf-8"))
        file.write_text(json.dumps(blog | {"pdf_url": f"{url}/{blog['id']}"}))
    (talks := folder / "extractive_summaries").mkdir()
    (talks / "talksumm_papers_titles_url.txt").write_text(f"{TALK}\t{url}/talk\n\n")
    with ZipFile(talks / "talksumm_summaries.zip", "w") as archive:
        archive.writestr("talks/A Talk  on Rivers.txt", f"7\t12\t{TALK_SENTENCE}\r\n")
        archive.writestr("__MACOSX/talks/._A Talk  on Rivers.txt", b"\xff")
    (folder / "README.md").write_text(
        f"# Test data\n\n| Paper id | Paper title | Paper link |\n|---|---|---|\n"
        f"| 1000 | First | {url}/1000 |\n|1001|Second|[PDF]({url}/1001)|\n"
    )
    return folder


def longsumm_repository(folder, url):
    def git(*arguments):
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
        output = subprocess.check_output(["git", *identity, *arguments], cwd=folder, text=True)
        return output.strip()

    longsumm_published(folder, url)
    git("init", "-q")
    git("add", ".")
    git("commit", "-qm", "pinned")
    pinned = git("rev-parse", "HEAD")
    git("rm", "-qr", "abstractive_summaries")
    git("commit", "-qm", "later")
    return folder, pinned
