"""What release 0.1.0 wrote still opens, and the programs in its manual still work.

The files in released/ are as that release left them, and must never be written again. Its HTML
grammar is tested in ref/html/tests.
"""

import json
import re
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import pytest

RELEASED = Path(__file__).with_name("released")
FAULTY = ["--id=attr/unique/*", "--adapter=ref", "--", "--disable", "wfc-unique-att-spec"]
LISTED = re.findall(r"^attr/\S+", (RELEASED / "baseline").read_text(), re.M)


def test_the_baseline_excuses_its_cases_before_and_after_migration(xmlassay, tmp_path):
    baseline = tmp_path / "baseline"
    baseline.write_text((RELEASED / "baseline").read_text() + "# A comment of the user's\n")
    listed = [f"--baseline={baseline}", *(f"--id={name}" for name in LISTED)]
    for update in [], ["--update-baseline"], []:
        done = xmlassay("run", *update, *listed, *FAULTY[1:])
        assert done.returncode == 0 and b"24 known to fail" in done.stdout
    text = baseline.read_text()
    assert text.startswith("xmlassay-baseline 2\n") and "# A comment of the user's" in text
    assert text.count("a tag gives each attribute once") == 1
    assert xmlassay("run", *listed, "--adapter=ref").returncode == 1


def test_the_saved_results_open_beside_new_ones(xmlassay, tmp_path):
    xmlassay("run", "--json", tmp_path / "new.json", *FAULTY)
    done = xmlassay("report", RELEASED / "results.json", "new.json", "-o", "a.html", cwd=tmp_path)
    alone = xmlassay("report", RELEASED / "results.json", "-o", "b.html", cwd=tmp_path)
    assert (done.returncode, alone.returncode) == (0, 0)
    page = (tmp_path / "b.html").read_text().replace("\\/", "/")
    assert [name for name in LISTED if name not in page] == []


def test_the_adapter_runs_with_its_profile(xmlassay, tmp_path):
    source = re.search(r"```python\n(.*?)```", (RELEASED / "programs.md").read_text(), re.S)[1]
    (tmp_path / "adapter.py").write_text(source)
    adapter = ["--profile", RELEASED / "profile", "--adapter", sys.executable, "--", "adapter.py"]
    done = xmlassay("run", "--id=attr/unique/*", "--json=-", *adapter, cwd=tmp_path)
    results = json.loads(done.stdout)
    assert (done.returncode, results["causes"], results["parser"]["name"]) == (0, [], "xml.sax")
    assert results["within-scope"] == 100


@pytest.mark.parametrize(
    "program, output",
    [("pull", "rss\nchannel\ntitle\nitem\nlink\n"), ("sax", "TITLE: T\n  LINK: L\n")],
)
def test_the_c_programs(build, program, output):
    feed = "<rss><channel><title>T</title><item><link>L</link></item></channel></rss>"
    command = [build / "tests" / f"released_{program}"]
    assert subprocess.check_output(command, input=feed, text=True) == output
    assert subprocess.run(command, input=b"<rss>", capture_output=True).returncode == 1


def test_the_cache_entry_is_found_by_its_name(xmlref, tmp_path):
    folder = shutil.copytree(RELEASED / "fetch", tmp_path / "fetch")
    for path in [folder, *folder.iterdir()]:
        path.chmod(0o700)  # The cache must be private, which git does not record.
    # The entry's address is held without listening, so a request would be refused.
    with socket.socket() as held:
        held.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, 1)
        held.bind(("127.10.0.1", 18431))
        url = "http://127.10.0.1:18431/a.xml"
        done = xmlref("fetch", "--cache-read", "--cache-folder", tmp_path, url, env={})
    assert done.returncode == 0 and "<a>café</a>" in done.stdout.decode()
