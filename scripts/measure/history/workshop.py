"""Our own programs, and a cache of whatever is costly to make."""

import hashlib
import json
import shlex
import subprocess
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from .records import Failure

ROOT = Path(__file__).resolve().parents[3]
# Goes before every command that runs another project's code. It has no network then.
OFFLINE = "unshare", "--map-root-user", "--net"


def run(*arguments: str | Path, **options: Any) -> str:
    command = [str(argument) for argument in arguments]
    try:
        done = subprocess.run(command, capture_output=True, text=True, errors="replace", **options)
    except OSError as error:
        raise Failure(f"cannot run {command[0]}: {error.strerror}") from error
    if done.returncode != 0:
        raise Failure(f"{shlex.join(command)} failed:\n{done.stdout[-2000:]}{done.stderr[-2000:]}")
    return str(done.stdout)


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:20]


@cache
def digest_of(*paths: Path) -> str:
    """Of these files, and of those in these folders."""
    files: Iterable[Path] = (file for path in paths for file in [path, *sorted(path.rglob("*"))])
    return digest(*(hashlib.sha256(file.read_bytes()).digest() for file in files if file.is_file()))


@dataclass(frozen=True)
class Workshop:
    build: Path
    cache: Path

    @property
    def xmlassay(self) -> Path:
        return self.build / "bin" / "xmlassay"

    @property
    def xmlref(self) -> Path:
        return self.build / "bin" / "xmlref"

    def remember(self, key: object, modules: str, make: Callable[[], Any]) -> Any:
        """What `make` returns, as JSON. It is kept until the key or one of the modules changes."""
        code = digest_of(*(Path(__file__).with_name(f"{name}.py") for name in modules.split()))
        path = self.cache / "results" / digest(code, key)
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.with_suffix(".new").write_text(json.dumps(make()))
            path.with_suffix(".new").replace(path)
        return json.loads(path.read_text())
