import asyncio
import select
import selectors
import socket
from contextlib import ExitStack, closing

from hungergames.app import reactor


def test_no_call_of_select_gets_more_sockets_than_windows_takes(monkeypatch):
    def as_on_windows(readers, writers, errors, timeout):
        assert max(len(readers), len(writers)) <= 8
        return select.select(readers, writers, errors, timeout)

    monkeypatch.setattr(reactor, "SOCKETS_PER_SELECT", 8)
    monkeypatch.setattr(selectors.SelectSelector, "_select", staticmethod(as_on_windows))
    with ExitStack() as stack:
        loop = stack.enter_context(closing(asyncio.SelectorEventLoop(reactor.SplitSelector())))
        pairs = [list(map(stack.enter_context, socket.socketpair())) for _ in range(50)]

        async def echo(number, near, far):
            near.setblocking(False)
            loop.call_later(0.02, far.send, bytes([number]))
            return await loop.sock_recv(near, 1)

        async def everyone():
            return await asyncio.gather(*(echo(n, *pair) for n, pair in enumerate(pairs)))

        for _again_once_the_parts_have_emptied in range(2):
            assert b"".join(loop.run_until_complete(everyone())) == bytes(range(50))
