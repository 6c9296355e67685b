"""A loopback server that hands out the packages and takes comments and merge requests."""

import json
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from example import PACKAGES

TOKEN = "made-up-token"


@dataclass
class Recorder:
    head: str
    url: str = ""
    comments: list[str] = field(default_factory=list)


@contextmanager
def recording(head: str) -> Iterator[Recorder]:
    recorder = Recorder(head)

    class Handler(SimpleHTTPRequestHandler):
        def translate_path(self, path: str) -> str:
            return str(PACKAGES / path.rpartition("/")[2])

        def log_message(self, *_: object) -> None:
            pass

        def do_GET(self) -> None:
            if not self.path.startswith("/api/"):
                super().do_GET()
            elif self.path.endswith("/7"):
                tip = {"sha": recorder.head}
                self.answer(tip | {"head": tip | {"repo": {"full_name": "stranger/shop"}}})
            else:
                self.answer([])

        def do_POST(self) -> None:
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            if TOKEN in str(self.headers):
                recorder.comments.append(body.get("body") or body["description"])
                self.answer({})
            else:
                self.send_error(403)

        def answer(self, value: object) -> None:
            self.send_response(200)
            self.end_headers()
            self.wfile.write(json.dumps(value).encode())

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        recorder.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever).start()
        try:
            yield recorder
        finally:
            server.shutdown()
