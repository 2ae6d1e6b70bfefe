"""The only use of Twisted's private parts, and the reason for the upper bound on its version."""

from typing import Any


def write_now(transport: Any, data: bytes) -> None:
    """Straight to the socket: a turn through the reactor costs more than the sending does."""
    if not transport.dataBuffer and isinstance(sent := transport.writeSomeData(data), int):
        data = data[sent:]
    if data:
        transport.write(data)
        transport.doWrite()  # from here on, `dataBuffer` is empty only if nothing waits


def read_now(transport: Any) -> bool:
    """Hands the protocol whatever has arrived. Returns False if the socket is closed or broken."""
    return transport.doRead() is None
