"""Which layouts go with which protocol number."""

from functools import cache
from typing import NamedTuple

from hungergames.protocol.decoder import Decoder
from hungergames.protocol.encoder import Encoder
from hungergames.protocol.releases.v26_1 import Decoder26_1, Encoder26_1
from hungergames.protocol.releases.v26_2 import Decoder26_2, Encoder26_2
from hungergames.protocol.releases.v26_3 import Decoder26_3, Encoder26_3
from hungergames.protocol.releases.v26_4 import Decoder26_4, Encoder26_4
from hungergames.protocol.tables import tables


class _Layouts(NamedTuple):
    encoder: type[Encoder]
    decoder: type[Decoder]


_LAYOUTS = {
    774: _Layouts(Encoder, Decoder),
    775: _Layouts(Encoder26_1, Decoder26_1),
    776: _Layouts(Encoder26_2, Decoder26_2),
    777: _Layouts(Encoder26_3, Decoder26_3),
    778: _Layouts(Encoder26_4, Decoder26_4),
}


@cache
def encoder(protocol: int) -> Encoder:
    return _LAYOUTS[protocol].encoder(tables(protocol))


@cache
def decoder(protocol: int) -> Decoder:
    return _LAYOUTS[protocol].decoder(tables(protocol))
