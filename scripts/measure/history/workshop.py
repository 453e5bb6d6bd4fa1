"""Our own programs, and a cache of whatever is costly to make."""

import hashlib
import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

# Goes before every command that runs another project's code. It has no network then.
OFFLINE = "unshare", "--map-root-user", "--net"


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
