import signal

import pytest
from hypothesis import settings

from harness.hosting import build_site

settings.register_profile("repeatable", derandomize=True, deadline=None, database=None)
settings.load_profile("repeatable")

# A shell starts its background jobs deaf to Ctrl+C, and some tests press it.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def site_dir(tmp_path_factory):
    """The built site. Copy it before changing it."""
    return build_site(tmp_path_factory.mktemp("site"))
