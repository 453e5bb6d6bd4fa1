"""A quick guard: the programs compile against the headers of Windows and of musl, and the generator
is Python 3.9. scripts/systems links and runs them."""

import json
import shlex
import subprocess
from collections import defaultdict
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PLATFORM = ROOT / "ref" / "support" / "platform"
NEUTRAL_HEADERS = "uv uv.h jansson.h jansson_config.h zlib.h zconf.h".split()
# What Windows takes from other libraries.
STAND_INS = {
    "iconv.h": """#include <stddef.h>
        typedef void *iconv_t;
        iconv_t iconv_open(const char *, const char *);
        size_t iconv(iconv_t, char **, size_t *, char **, size_t *);
        int iconv_close(iconv_t);""",
    "regex.h": """#include <stddef.h>
        typedef struct { void *value; } regex_t;
        enum { REG_EXTENDED = 1, REG_NOSUB };
        int regcomp(regex_t *, const char *, int);
        int regexec(const regex_t *, const char *, size_t, void *, int);
        size_t regerror(int, const regex_t *, char *, size_t);
        void regfree(regex_t *);""",
}
WINDOWS = ["--target=x86_64-w64-mingw32", "-isystem/usr/x86_64-w64-mingw32/include"]
WINDOWS += ["-include", f"{PLATFORM}.h", f"-I{PLATFORM}/windows", "-UFETCH_MODULE"]
MUSL = [f"-isystem{folder}" for folder in Path("/usr/include").glob("*-linux-musl")]
IN_PLACE_OF = {
    "posix.c": ["harness/platform/windows.c"],
    "usage_linux.c": ["harness/platform/usage_windows.c"],
    "program.c": [str(path) for path in PLATFORM.glob("windows/*.c")],
}


def portable_sources(build):
    """The files of xmlassay, xmlref and the reference's adapter, under the options of each."""
    if not (build / "compile_commands.json").exists():
        pytest.skip("it needs CMAKE_EXPORT_COMPILE_COMMANDS, which the presets set")
    groups, seen = defaultdict(list), set()
    for entry in json.loads((build / "compile_commands.json").read_text()):
        path = Path(entry["file"])
        parts = path.relative_to(ROOT).parts if path.is_relative_to(ROOT) else ("",)
        is_peer = parts[:2] == ("harness", "adapters") and len(parts) > 3 and parts[2] != "ref"
        left_out = is_peer or {"tests", "fetch", "properties", "kits"} & set(parts) or path in seen
        if parts[0] in ("ref", "harness") and not left_out:
            seen.add(path)
            words = shlex.split(entry["command"])
            options = [
                word for word in words if word.startswith(("-D", "-I", "-W", "-mavx", "-std"))
            ]
            groups[tuple(options)].append(path)
    assert len(seen) > 150
    return groups


def compile_for(system, folder, options, files):
    headers = folder / "include"
    if not headers.exists():
        headers.mkdir()
        for name in NEUTRAL_HEADERS:
            (headers / name).symlink_to(Path("/usr/include", name))
        for name, text in STAND_INS.items():
            (headers / name).write_text(text)
    command = ["clang", "-fsyntax-only", "-Werror", "-nostdlibinc", "-idirafter", headers]
    done = subprocess.run([*command, *options, *system, *files], cwd=ROOT, capture_output=True)
    return done.returncode, done.stderr.decode()


def test_the_programs_compile_for_windows(build, tmp_path):
    for options, paths in portable_sources(build).items():
        files = [file for path in paths for file in IN_PLACE_OF.get(path.name, [path])]
        assert compile_for(WINDOWS, tmp_path, options, files) == (0, "")


def test_the_programs_compile_for_musl(build, tmp_path):
    for options, paths in portable_sources(build).items():
        assert compile_for(MUSL, tmp_path, options, paths) == (0, "")


@pytest.mark.parametrize(
    "system, call",
    [(WINDOWS, "fork()"), (MUSL, 'canonicalize_file_name("") != 0')],
    ids=["windows", "musl"],
)
def test_a_call_that_the_system_lacks_is_noticed(tmp_path, system, call):
    source = f"#include <stdlib.h>\n#include <unistd.h>\nint main(void) {{ return {call}; }}\n"
    (tmp_path / "a.c").write_text(source)
    status, errors = compile_for(system, tmp_path, ["-D_GNU_SOURCE"], [tmp_path / "a.c"])
    assert status and call.partition("(")[0] in errors


def test_what_the_build_runs_is_python_3_9(tmp_path):
    sources = ["conformance/__main__.py", "harness/kits/pack.py"]
    command = ["/usr/bin/mypy", "--python-version=3.9", f"--cache-dir={tmp_path}", *sources]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
