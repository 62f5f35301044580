import re

import pytest

pytest.register_assert_rewrite("web_visitor")

from web_visitor import Server, Visitor  # noqa: E402

# An answer that is still on its way must not fill the storage again.
_FORGET = "Storage.prototype.setItem = () => {}; sessionStorage.clear(); localStorage.clear();"


@pytest.fixture(scope="session")
def server():
    pytest.importorskip("starlette")
    pytest.importorskip("uvicorn")
    with Server() as running:
        yield running


@pytest.fixture
def page(chromium, server, tmp_path):
    """A tab that remembers nothing. A script's error, or a breach of the policy, fails the test."""
    first = chromium.current_window_handle
    yield (visitor := Visitor(chromium, tmp_path))
    errors = visitor.errors()
    for handle in set(chromium.window_handles) - {first}:
        chromium.switch_to.window(handle)
        chromium.close()
    chromium.switch_to.window(first)
    if chromium.current_url.startswith("http"):
        chromium.execute_script(_FORGET)
    chromium.get("about:blank")
    errors += visitor.errors()  # The next test, on any page, must not find them.
    # The browser logs each refusal, and each request to a server that has stopped.
    assert [error for error in errors if not re.search("status of 422|net::ERR_", error)] == []
