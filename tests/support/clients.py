"""What tests do as clients of a running service."""

import pytest
from websockets.exceptions import ConnectionClosed


class Caller:
    """Calls the API through `self.api`, and fails at a refusal."""

    def get(self, path):
        return self.api.get(path).raise_for_status().json()

    def post(self, path, **body):
        answer = self.api.post(path, json=body)
        assert answer.is_success, answer.text
        return answer.content and answer.json()


def closed_with(socket):
    with pytest.raises(ConnectionClosed) as closed:
        while True:
            socket.recv(60)
    return closed.value.rcvd.code
