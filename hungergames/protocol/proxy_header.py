"""The PROXY protocol, versions 1 and 2: a load balancer names the client before its first byte."""

import struct

from proxyprotocol import ProxyProtocolIncompleteError
from proxyprotocol.detect import ProxyProtocolDetect
from proxyprotocol.result import is_ipv4, is_ipv6

from hungergames.protocol import limits
from hungergames.protocol.wire import BadPacket

_V2_BYTES = 16  # before the addresses
_V2_LOCAL = b"\r\n\r\n\0\r\nQUIT\n\x20"


class ProxyHeader:
    def __init__(self) -> None:
        self.is_complete = False
        self.client: str | None = None  # none when the balancer speaks for itself
        self._header = b""

    def feed(self, data: bytes) -> bytes:
        """Takes what belongs to the header, and returns the rest."""
        while True:
            try:
                result = ProxyProtocolDetect().unpack(_without_local_addresses(self._header))
            except ProxyProtocolIncompleteError as error:
                count = error.want_read.want_bytes or data.find(b"\n") + 1 or len(data)
            except (ValueError, struct.error):
                raise BadPacket("it did not begin with a valid PROXY header") from None
            else:
                self.is_complete = True
                self.client = str(result.source[0]) if is_ipv4(result) or is_ipv6(result) else None
                return data
            if len(self._header) + count > limits.PROXY_HEADER_BYTES:
                raise BadPacket("its PROXY header is too long")
            if not data:
                return b""
            self._header, data = self._header + data[:count], data[count:]


def _without_local_addresses(header: bytes) -> bytes:
    """After LOCAL the rest must be ignored, but the library would read addresses as options."""
    fixed, rest = header[:_V2_BYTES], header[_V2_BYTES:]
    is_whole = len(fixed) == _V2_BYTES and len(rest) == int.from_bytes(fixed[-2:])
    return fixed[:-2] + bytes(2) if is_whole and fixed.startswith(_V2_LOCAL) else header
