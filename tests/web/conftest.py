import pytest

pytest.register_assert_rewrite("web_visitor")

from web_visitor import Server, Visitor  # noqa: E402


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
    chromium.switch_to.new_window("tab")
    yield (visitor := Visitor(chromium, tmp_path))
    errors = visitor.errors()
    chromium.execute_script("try { sessionStorage.clear(); localStorage.clear(); } catch {}")
    for handle in set(chromium.window_handles) - {first}:
        chromium.switch_to.window(handle)
        chromium.close()
    chromium.switch_to.window(first)
    # The browser logs each refusal, and each request to a server that has stopped.
    assert [error for error in errors if not ("422" in error or "net::ERR_CONN" in error)] == []
