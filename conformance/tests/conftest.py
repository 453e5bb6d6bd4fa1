import pytest

from conformance.families import generate


@pytest.fixture(scope="session")
def cases():
    return generate()
