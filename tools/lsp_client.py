"""A small editor: speaks LSP to a clangd, for the tests and the benchmark."""

import json
import os
import select
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

Json = dict[str, Any]

CAPABILITIES = {
    "offsetEncoding": ["utf-32"],
    "textDocument": {
        "publishDiagnostics": {"relatedInformation": True, "versionSupport": True},
        "codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix"]}}},
    },
}
# Only so that a server that hangs cannot hang its test.
PATIENCE_SECONDS = 600


def apply_edits(text: str, edits: list[Json]) -> str:
    lines = text.split("\n")

    def offset(position: Json) -> int:
        return sum(len(line) + 1 for line in lines[:position["line"]]) + int(position["character"])

    for edit in reversed(sorted(edits, key=lambda edit: offset(edit["range"]["start"]))):
        span = edit["range"]
        text = text[:offset(span["start"])] + edit["newText"] + text[offset(span["end"]):]
    return text


class Editor:
    """A session with one server. Use it in a with statement."""

    def __init__(self, root: Path, *flags: str, program: str = "gpu-lambda-clangd",
                 options: Json | None = None) -> None:
        self.program = program
        self.log = tempfile.TemporaryFile()
        self.server = subprocess.Popen([program, *flags], stdin=subprocess.PIPE,
                                       stdout=subprocess.PIPE, stderr=self.log)
        self.unread = b""
        self.last_id = 0
        self.versions: dict[Path, int] = {}
        self.texts: dict[Path, str] = {}
        self.request("initialize", {"rootUri": root.as_uri(), "capabilities": CAPABILITIES,
                                    "initializationOptions": options or {}})
        self.notify("initialized", {})

    def __enter__(self) -> "Editor":
        return self

    def __exit__(self, error: object, *_: object) -> None:
        try:
            if error is None:
                self.request("shutdown", None)
                self.notify("exit", None)
                if self.server.wait(PATIENCE_SECONDS):
                    raise self._failure(f"the server ended with status {self.server.returncode}")
        finally:
            self.server.kill()
            self.server.communicate()
            self.log.close()

    def notify(self, method: str, params: Json | None, **fields: int) -> None:
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **fields}).encode()
        assert self.server.stdin
        self.server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.server.stdin.flush()

    def request(self, method: str, params: Json | None) -> Any:
        self.last_id += 1
        self.notify(method, params, id=self.last_id)
        reply = self._wait(lambda m: m.get("id") == self.last_id and "method" not in m)
        if "error" in reply:
            raise self._failure(f"{method}: {reply['error']}")
        return reply["result"]

    def open(self, path: Path) -> list[Json]:
        """Returns the file's diagnostics."""
        self.versions[path] = 1
        self.texts[path] = path.read_bytes().decode(errors="replace")
        self.notify("textDocument/didOpen", {"textDocument": {
            "uri": path.as_uri(), "languageId": "cpp", "version": 1, "text": self.texts[path]}})
        return self._diagnostics(path)

    def change(self, path: Path, text: str) -> list[Json]:
        """Replaces the unsaved text, and returns its diagnostics."""
        self.versions[path] += 1
        self.texts[path] = text
        self.notify("textDocument/didChange", {
            "textDocument": {"uri": path.as_uri(), "version": self.versions[path]},
            "contentChanges": [{"text": text}], "wantDiagnostics": True})
        return self._diagnostics(path)

    def type_until(self, path: Path, wanted: Callable[[list[Json]], bool]) -> list[Json]:
        """clangd answers an edit from the old headers while it parses the new ones."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not wanted(found := self.change(path, self.texts[path] + "\n")):
            if time.monotonic() > deadline:
                raise self._failure(f"the diagnostics stay {found}")
            time.sleep(0.2)
        return found

    def quick_fixes(self, path: Path, diagnostic: Json) -> list[tuple[str, str]]:
        """Returns the title of each fix, and the file's text after it."""
        actions = self.request("textDocument/codeAction", {
            "textDocument": {"uri": path.as_uri()}, "range": diagnostic["range"],
            "context": {"diagnostics": [diagnostic], "only": ["quickfix"]}})
        return [(a["title"], apply_edits(self.texts[path], a["edit"]["changes"][path.as_uri()]))
                for a in actions if "edit" in a]

    def _diagnostics(self, path: Path) -> list[Json]:
        message = self._wait(lambda m: m.get("method") == "textDocument/publishDiagnostics"
                             and m["params"]["uri"] == path.as_uri()
                             and m["params"].get("version") == self.versions[path])
        return list(message["params"]["diagnostics"])

    def _wait(self, wanted: Callable[[Json], bool]) -> Json:
        while True:
            header, separator, rest = self.unread.partition(b"\r\n\r\n")
            if separator and len(rest) >= (size := int(header.split(b":")[1])):
                self.unread = rest[size:]
                message: Json = json.loads(rest[:size])
                if wanted(message):
                    return message
                continue
            assert self.server.stdout
            if not select.select([self.server.stdout], [], [], PATIENCE_SECONDS)[0]:
                raise self._failure("the server does not answer")
            if not (received := os.read(self.server.stdout.fileno(), 1 << 16)):
                raise self._failure("the server has ended")
            self.unread += received

    def _failure(self, problem: str) -> RuntimeError:
        self.log.seek(0)
        return RuntimeError(f"{problem}\n{self.log.read().decode(errors='replace')[-8000:]}")
