import pytest
from hypothesis import settings

from tests.support.serving import serving

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
def server(tmp_path):
    with serving(tmp_path) as running:
        yield running
