import json

import pytest


@pytest.fixture
def read(xmlref):
    """A feed as the data that `xmlref feed --json` prints."""

    def run(document, *options):
        data = document if isinstance(document, bytes) else document.encode()
        done = xmlref("feed", "--json", *options, "-", input=data)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    return run
