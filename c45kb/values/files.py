"""Writing a file whole or not at all."""

from __future__ import annotations

import os
import shutil
from collections.abc import Iterable
from pathlib import Path
from typing import TypeAlias

from c45kb.values.errors import InputError

PathLike: TypeAlias = str | os.PathLike[str]


def write_whole(path: PathLike, pieces: Iterable[str]) -> None:
    """Writes UTF-8 text beside the file, then puts it in the file's place."""
    try:
        if Path(path).exists() and not Path(path).is_file():  # a device or a pipe has nothing to keep
            with Path(path).open("w", encoding="utf-8", newline="") as stream:
                stream.writelines(pieces)
        else:
            _replace(Path(path).resolve(), pieces)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}. Nothing was changed.") from None


def _replace(target: Path, pieces: Iterable[str]) -> None:
    draft = target.with_name(f".{target.name[:40]}.{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("x", encoding="utf-8", newline="") as stream:
            if target.exists():
                shutil.copymode(target, draft)
            stream.writelines(pieces)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
