"""Makes the first `accept` fail on one loop, "ours" or "python", and says if the server lives."""

import asyncio
import gc
import socket
import sys

from hitfire.service.windows_loop import Loop

register = asyncio.IocpProactor._register


def fail_once(proactor, overlapped, target, finish):
    def hung_up(*_):
        # What Windows says when a client has reset its connection before it is accepted.
        raise OSError(22, "The specified network name is no longer available", None, 64)

    if finish.__name__ == "finish_accept" and not hasattr(proactor, "failed"):
        proactor.failed, finish = True, hung_up
    return register(proactor, overlapped, target, finish)


def visit(address):
    try:
        with socket.create_connection(address, 60) as client:
            return client.recv(5)
    except OSError:
        return b""


async def lives_on():
    listener = socket.create_server(("127.0.0.1", 0))
    address = listener.getsockname()
    async with await asyncio.start_server(greet, sock=listener):
        socket.create_connection(address).close()
        return await asyncio.to_thread(visit, address) == b"hello"


def greet(_, writer):
    writer.write(b"hello")
    writer.close()


asyncio.IocpProactor._register = fail_once
print(asyncio.run(lives_on(), loop_factory=Loop if sys.argv[1] == "ours" else None))
gc.collect()
