"""Installs a release of a parser, and builds its adapter."""

import json
import shlex
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cache
from pathlib import Path

from ..mutation.commands import PROJECT, Failure, run
from .records import Parser
from .workshop import OFFLINE, Workshop, digest, digest_of


@cache
def npm_dates(package: str) -> dict[str, str]:
    return dict(json.loads(run("npm", "view", "--json", package, "time")))


def install_npm(prefix: Path, package: str, release: str, more: list[str], deps: bool) -> None:
    # Newer dependencies would bring later fixes into an old release.
    if release not in npm_dates(package):
        raise Failure(f"npm has no release {release} of {package}")
    until = datetime.fromisoformat(npm_dates(package)[release]) + timedelta(hours=3)
    options = "--ignore-scripts", "--no-audit", "--no-fund", f"--before={until.isoformat()}"
    run("npm", "install", *options, "--prefix", prefix, f"{package}@{release}", *more)


def install_conda(prefix: Path, package: str, release: str, more: list[str], deps: bool) -> None:
    options = ["--yes", "--quiet", "--override-channels", "--channel", "conda-forge"]
    options += [] if deps else ["--no-deps"]
    prefix.rmdir()
    run("micromamba", "create", *options, "--prefix", prefix, f"{package}=={release}", *more)


REGISTRIES = {"npm": install_npm, "conda-forge": install_conda}


def make_once(folder: Path, make: Callable[[], object]) -> None:
    """What was interrupted is made again."""
    if not (folder / "complete").exists():
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        make()
        (folder / "complete").touch()


@dataclass(frozen=True)
class Release:
    """`key` changes with the release and with its adapter. Start `command` only offline."""

    key: str
    command: tuple[str, ...]


def prepare(shop: Workshop, parser: Parser, release: str, environment: dict[str, str]) -> Release:
    special = parser.releases.get(release, {})
    package = special.get("package", parser.package)
    more = [other.format(release=release) for other in special.get("with", parser.others)]
    wanted = package, release, more, special.get("dependencies", parser.dependencies)
    prefix = shop.cache / "releases" / f"{parser.name}-{release}-{digest(*wanted)[:6]}"
    make_once(prefix, lambda: REGISTRIES[parser.registry](prefix, *wanted))

    sources = digest_of(parser.folder, *(PROJECT / source for source in parser.sources))
    out = shop.cache / "adapters" / f"{prefix.name}-{sources[:8]}"
    places = {"PREFIX": prefix, "OUT": out, "HERE": parser.folder, "ROOT": PROJECT}
    variables = {**places, "BUILD": shop.build, "RELEASE": release}

    def shell(script: str, settings: dict[str, str]) -> tuple[str, ...]:
        pairs = (variables | settings).items()
        exports = " ".join(f"{name}={shlex.quote(str(value))}" for name, value in pairs)
        return "bash", "-ec", f"export {exports}\n{script}"

    make_once(out, lambda: parser.build and run(*OFFLINE, *shell(parser.build, {}), folder=out))
    return Release(digest(out.name, environment), shell(parser.run, environment))
