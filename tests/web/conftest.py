import contextlib

import pytest


@pytest.fixture
def start(tmp_path):
    """Starts the app, within this process, on the test's one database, and gives a client of it."""
    for extra in ("fastapi", "httpx", "uvicorn"):
        pytest.importorskip(extra)
    from fastapi.testclient import TestClient

    from pinochle._web.app import Server
    from pinochle._web.store import Store

    with contextlib.ExitStack() as stack:

        def start(secret=None):
            store = stack.enter_context(contextlib.closing(Store(tmp_path / "data.sqlite")))
            app = Server(store, ["localhost"], secret).app
            return stack.enter_context(TestClient(app, "http://localhost:8000"))

        yield start


@pytest.fixture
def client(start):
    return start()


@pytest.fixture
def ask(client):
    """Sends a request, checks its status, and gives the answer."""

    def ask(path, body=None, status=200, *, token=None, method="POST"):
        headers = {"Seat-Token": token} if token else {}
        sent = {"content": body} if isinstance(body, bytes) else {"json": body}
        response = client.request(method, f"/api/{path}", headers=headers, **sent)
        assert response.status_code == status, response.text
        if status != 200:
            assert set(response.json()) == {"message", "code", "field", "span"}
        return response.json()

    return ask
