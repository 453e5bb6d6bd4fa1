"""Small suites and a scripted parser, with which the runner's own behaviour is tested."""

import json
import sys
from pathlib import Path

import pytest

FEATURES = [
    "namespaces choice n",
    "external-general choice e",
    "validating choice v",
    "recovery choice r",
    "dtd mandatory d",
    "encoding:KOI8-R encoding k",
]
EMPTY_ROOT = 'start "a"\nend "a"\n'


def frame(name, content):
    content = content if isinstance(content, bytes) else content.encode()
    return b"%s %d\n%s\n" % (name.encode(), len(content), content)


class Bench:
    """A suite in the making. By default a case's document is a script for scripted.py."""

    def __init__(self, xmlassay, folder):
        self.xmlassay, self.path, self.frames = xmlassay, folder / "suite.cases", []
        self.script = Path(__file__).with_name("scripted.py")

    def add(self, id, document, *results, rules="element", **frames):
        """Each result is a dictionary of frames, or a verdict alone."""
        pairs = [("case", id), ("about", f"about {id}"), ("rules", rules), ("tier", "core")]
        pairs += [(name.replace("_", "-"), value) for name, value in frames.items()]
        pairs.append(("document", document))
        for result in results or [{"verdict": "accept", "trace": EMPTY_ROOT}]:
            pairs += (result if isinstance(result, dict) else {"verdict": result}).items()
        self.frames += [frame(*pair) for pair in pairs]

    def pair(self, id, bad, good="<a/>", **frames):
        self.add(f"{id}.twin", good, **frames)
        self.add(id, bad, "not-well-formed", twin=f"{id}.twin", **frames)

    def save(self):
        header = [frame("xmlassay-suite", "1"), *(frame("feature", line) for line in FEATURES)]
        self.path.write_bytes(b"".join(header + self.frames))
        return self.path

    def adapter(self, profile="choices"):
        return ["--adapter", sys.executable, "--", "-S", self.script, profile]

    def run(self, *options, profile="choices", parser=None, **more):
        parser = parser or self.adapter(profile)
        return self.xmlassay("run", "--suite", self.save(), *options, *parser, **more)

    def results(self, *options, **more):
        done = self.run("--json=-", *options, **more)
        assert done.stdout, done.stderr
        saved = json.loads(done.stdout)
        failures = [failure for cause in saved["causes"] for failure in cause["failures"]]
        saved["observed"] = {failure["id"]: failure["observed"] for failure in failures}
        saved["details"] = {failure["id"]: dict(failure["details"]) for failure in failures}
        saved["status"] = done.returncode
        return saved


@pytest.fixture
def bench(xmlassay, tmp_path):
    return Bench(xmlassay, tmp_path)
