"""Plants faults in a copy of the reference, one at a time, and times how long they last.

Run it as `PYTHONPATH=fuzz python3 -m campaign.planted corpus/xml`.
"""

import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from . import builds
from .engines import processor_seconds
from .findings import cause_of

BUDGET = 120  # seconds of CPU, which the targets share
TARGETS = ("strict", "chunking", "encoding", "round_trip", "liberal", "allocation", "differential")

# What the fault is, its file in ref/, the right text and the wrong one.
FAULTS = [
    (
        "window lacks padding",
        "core/decode.c",
        "text, in->length + SCAN_PADDING)",
        "text, in->length)",
    ),
    ("UTF-16 overruns its block", "support/transcode.c", "to < limit && (size_t)", "(size_t)"),
    ("room for one copy of two", "core/attributes.c", "total += 2 * ", "total += "),
    ("allocation unchecked", "core/attributes.c", "if (!copy)", "if (false)"),
    ("table leaked", "core/definitions.c", "xmlref_table_free(&declared->element_types);", ""),
    ("CRLF forgotten at a cut", "core/decode.c", "!from->after_cr && in->length", "in->length"),
    ("last space kept", "core/attributes.c", "out[-1] == ' ' ? out - 1", "out[-1] == ' ' ? out"),
    ("default namespace stays", "core/namespaces.c", "parser->default_uri = look_up(", "look_up("),
    ("repeat missed among many", "core/attributes.c", "found != XMLREF_ABSENT", "false"),
    (
        "repaired comment ends in -",
        "repair/markup.c",
        "(p + 1 == end || p[1] == '-')",
        "p[1] == '-'",
    ),
    # These were chosen after the mutator was written.
    (
        "no room to copy a name",
        "core/elements.c",
        "names, padding, sizeof padding)",
        "names, padding, 0)",
    ),
    ("entity text unpadded", "core/entities.c", "length + 4 + SCAN_PADDING", "length + 4"),
    ("external bytes leaked", "core/entities.c", "    xmlref_buffer_free(&bytes);\n", ""),
    ("long names not copied whole", "core/scan.h", "if (length > SHORT_NAME)", "if (length > 48)"),
    ("entity stays open", "core/entities.c", "entity->open = false", "entity->open = true"),
    ("ignored sections do not nest", "core/dtd.c", "*p == '<' ? 1 :", "*p == '<' ? 0 :"),
    (
        "default added though given",
        "core/definitions.c",
        "defined->seen = serial",
        "defined->seen = 0",
    ),
    (
        "UTF-16 pair cut by a piece",
        "support/transcode.c",
        "end - p < 4 ? INCOMPLETE : ILLEGAL",
        "ILLEGAL",
    ),
    (
        "faults repeated on a retry",
        "core/window.c",
        "faults = parser->attempt.faults",
        "faults = 0",
    ),
    ("U+FFFE passes in a block", "support/vector.c", "third > BYTE(0xBD)", "third > BYTE(0xBE)"),
]


def hunt(build: Path, sound: Path, seeds: list[Path]) -> str | None:
    """An input counts only if it passes the targets in `sound`, which lack the fault."""
    with tempfile.TemporaryDirectory() as scratch:
        options = ["-seed=1", "-max_len=4096", f"-dict={builds.ROOT}/fuzz/dictionaries/xml.dict"]
        running = {}
        used: dict[str, float] = {}
        for name in TARGETS:
            Path(scratch, name).mkdir()
            with Path(scratch, f"{name}.log").open("wb") as log:
                command = [str(part) for part in (build / "fuzz" / name, *options, name, *seeds)]
                command.append(f"-exact_artifact_path={name}.failed")
                running[name] = subprocess.Popen(command, cwd=scratch, stderr=log)
        try:
            while running and sum(used.values()) < BUDGET:
                used |= {name: processor_seconds(each.pid) for name, each in running.items()}
                spent = sum(used.values())
                for name in [name for name in running if running[name].poll() is not None]:
                    failed = Path(scratch, f"{name}.failed").read_bytes()
                    if not (cause := cause_of(sound / name, failed)):
                        cause = cause_of(build / "fuzz" / name, failed)
                        return f"{spent:5.1f} s, by {name}: {cause}"
                    print(f"{name} fails without the fault: {cause}: {failed!r}", file=sys.stderr)
                    del running[name]
                time.sleep(0.1)
        finally:
            for process in running.values():
                process.kill()
                process.wait()
    return None


def main() -> int:
    """The fuzzers start from the folders named as arguments, or else from nothing."""
    seeds, found = [Path(folder).resolve() for folder in sys.argv[1:]], 0
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(scratch, "copy")
        shutil.copytree(builds.ROOT, copy, ignore=shutil.ignore_patterns("build", ".git"))
        builds.quietly("cmake", "-S", copy, "--preset", "fuzz", "-DXMLASSAY_WERROR=OFF")
        sound = Path(scratch, "sound")
        sound.mkdir()
        for target in builds.targets(copy / "build/fuzz", TARGETS):
            shutil.copy(target.program, sound)
        for fault, file, right, wrong in FAULTS:
            path = copy / "ref" / file
            source = path.read_text()
            if source.count(right) != 1:
                sys.exit(f"'{right}' must occur once in {file}")
            path.write_text(source.replace(right, wrong))
            builds.targets(copy / "build/fuzz", TARGETS)
            path.write_text(source)
            result = hunt(copy / "build/fuzz", sound, seeds)
            found += result is not None
            print(f"{fault:30}{result or 'not found'}", flush=True)
    print(f"Found {found} of {len(FAULTS)}")
    return found < len(FAULTS)


if __name__ == "__main__":
    sys.exit(main())
