"""A sample of the GPU files of any compilation database. The project is not written to."""

from __future__ import annotations

import json
import random
import shlex
import shutil
from pathlib import Path


def editable_copy(source: Path, root: Path) -> Path:
    """Among links to the neighbours of it and of its folders, so that its #include lines work."""
    for folder in reversed(source.parents):
        mirror = root / folder.relative_to("/")
        if mirror.is_symlink():
            mirror.unlink()
        if not mirror.exists():
            mirror.mkdir()
            for entry in folder.iterdir():
                (mirror / entry.name).symlink_to(entry)
    copy = root / source.relative_to("/")
    copy.unlink()
    shutil.copyfile(source, copy)
    return copy


def write_sample(build: Path, folder: Path, files: int, edits: int,
                 seed: int) -> dict[Path, list[str]]:
    """Writes a database to `folder`. Returns the commands of the files that may be edited."""
    entries = {Path(entry["directory"], entry["file"]).resolve(): entry
               for entry in json.loads((build / "compile_commands.json").read_bytes())}
    sources = sorted(path for path in entries if path.suffix in (".cu", ".hip")) or sorted(entries)
    sample = random.Random(seed).sample(sources, min(files, len(sources)))
    editable = {}
    for source in sample[:edits]:
        entry, copy = entries[source], editable_copy(source, folder / "mirror")
        words = entry.pop("arguments", None) or shlex.split(entry.pop("command"))
        editable[copy] = [str(copy) if Path(entry["directory"], word).resolve() == source else word
                          for word in words]
        entry.update(file=str(copy), arguments=editable[copy])
    (folder / "compile_commands.json").write_text(json.dumps([entries[path] for path in sample]))
    return editable
