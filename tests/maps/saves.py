"""Writes worlds and schematics as Minecraft's releases do, with none of the importer's code."""

import gzip
import zlib
from collections import defaultdict
from struct import pack
from zipfile import ZIP_DEFLATED, ZipFile

import cramjam
import numpy as np

from hungergames.maps.importing.importer import Options, import_map
from hungergames.maps.library import load
from hungergames.vanilla.blocks import by_id

V1_13, V1_15, V1_16, V1_18, V1_20, V1_21, V26_3 = 1631, 2230, 2586, 2975, 3465, 3955, 5023
GZIP, ZLIB, RAW, LZ4 = 1, 2, 3, 4


def imported(source, data, **options):
    """The map, and what was lost on the way."""
    losses = import_map(source, "arena", data, Options(**options), lambda *_: lambda _: None)
    return load("arena", 0, 256, data), losses


def block_at(map, *position):
    return by_id(map.state_at(*position))


def nbt(root):
    return b"\x0a\0\0" + _payload(root)[1]


def _payload(value):
    match value:
        case int():
            return 3, pack(">i", value)
        case float():
            return 6, pack(">d", value)
        case bytes():
            return 7, pack(">i", len(value)) + value
        case str():
            units = np.frombuffer(value.encode("utf-16-le"), "<u2")
            data = "".join(map(chr, units)).encode(errors="surrogatepass")
            data = data.replace(b"\0", b"\xc0\x80")
            return 8, pack(">H", len(data)) + data
        case list():
            if len({_payload(entry)[0] for entry in value}) > 1:
                value = [entry if isinstance(entry, dict) else {"": entry} for entry in value]
            parts = [_payload(entry) for entry in value]
            header = pack(">bi", parts[0][0] if parts else 0, len(parts))
            return 9, header + b"".join(data for _, data in parts)
        case dict():
            entries = ((_payload(key)[1], *_payload(entry)) for key, entry in value.items())
            return 10, b"".join(bytes([tag]) + key + data for key, tag, data in entries) + b"\0"
    tag = 11 if value.itemsize == 4 else 12
    return tag, pack(">i", value.size) + value.astype(value.dtype.newbyteorder(">")).tobytes()


def longs(values, bits, padded=True):
    per_long = 64 // bits
    number = 0
    for index, value in enumerate(values):
        start = index // per_long * 64 + index % per_long * bits if padded else index * bits
        number |= value << start
    count = -(-len(values) // per_long) if padded else len(values) * bits // 64
    return np.frombuffer(number.to_bytes(8 * count, "little"), "<u8")


def floor(block, reach=8, y=63):
    return {(x, y, z): block for x in range(-reach, reach) for z in range(-reach, reach)}


def chunks_of(blocks, version, entities=None, **fields):
    """Blocks are names, or (id, data) if `version` is 0. `fields` go into every chunk."""
    grouped = defaultdict(lambda: defaultdict(dict))
    for (x, y, z), block in blocks.items():
        grouped[x >> 4, z >> 4][y >> 4][(y & 15) << 8 | (z & 15) << 4 | x & 15] = block
    chunks = {}
    for position, sections in grouped.items():
        saved = [{"Y": y, **_section(cells, version)} for y, cells in sections.items()]
        own = [
            {"x": x, "y": y, "z": z, **entity}
            for (x, y, z), entity in (entities or {}).items()
            if (x >> 4, z >> 4) == position
        ]
        if version >= V1_18:
            chunks[position] = {"sections": saved, "block_entities": own, **fields}
        else:
            chunks[position] = {"Level": {"Sections": saved, "TileEntities": own, **fields}}
        if version:
            chunks[position]["DataVersion"] = version
    return chunks


def _section(cells, version):
    if not version:
        ids, data = np.array([cells.get(index, (0, 0)) for index in range(4096)]).T
        extra = {"Add": _nibbles(ids >> 8)} if ids.max() > 255 else {}
        return {"Blocks": ids.astype(np.uint8).tobytes(), "Data": _nibbles(data), **extra}
    names = [cells.get(index, "air") for index in range(4096)]
    places = {name: place for place, name in enumerate(dict.fromkeys(names))}
    bits = max(4, (len(places) - 1).bit_length())
    data = longs([places[name] for name in names], bits, padded=version >= V1_16)
    palette = [_palette_entry(name, version) for name in places]
    if version < V1_18:
        return {"Palette": palette, "BlockStates": data}
    return {"block_states": {"palette": palette} | ({"data": data} if len(places) > 1 else {})}


def _palette_entry(text, version):
    name, _, listed = text.rstrip("]").partition("[")
    name = name if ":" in name else f"minecraft:{name}"
    properties = dict(pair.split("=") for pair in listed.split(",") if pair)
    if version >= V26_3:
        return {"id": name, "properties": properties} if properties else name
    return {"Name": name} | ({"Properties": properties} if properties else {})


def _nibbles(values):
    values = np.pad(values, (0, len(values) % 2))
    return (values[::2] | values[1::2] << 4).astype(np.uint8).tobytes()


def compressed(data, method):
    if method != LZ4:
        return {GZIP: gzip.compress, ZLIB: zlib.compress, RAW: bytes}[method](data)
    stream = b""
    for block in [data[at : at + 1024] for at in range(0, len(data), 1024)] + [b""]:
        packed = bytes(cramjam.lz4.compress_block(block, store_size=False))
        token, body = (0x26, packed) if len(packed) < len(block) else (0x16, block)
        stream += b"LZ4Block" + pack("<BIII", token, len(body), len(block), 0) + body
    return stream


def write_world(root, chunks, method=ZLIB, folder="region", own_files=False):
    """A chunk is its NBT as a dict, or its bytes before compression."""
    (root / folder).mkdir(parents=True, exist_ok=True)
    regions = defaultdict(lambda: bytearray(8192))
    for (x, z), chunk in chunks.items():
        data = compressed(chunk if isinstance(chunk, bytes) else nbt(chunk), method)
        if own_files:
            (root / folder / f"c.{x}.{z}.mcc").write_bytes(data)
        record = (
            pack(">iB", 1, method | 128) if own_files else pack(">iB", len(data) + 1, method) + data
        )
        record += bytes(-len(record) % 4096)
        region, slot = regions[x >> 5, z >> 5], 4 * ((x & 31) + 32 * (z & 31))
        region[slot : slot + 4] = pack(">I", len(region) >> 12 << 8 | len(record) >> 12 & 255)
        region += record
    for (x, z), region in regions.items():
        (root / folder / f"r.{x}.{z}.mca").write_bytes(region)
    return root


def zipped(root, path, prefix=""):
    with ZipFile(path, "w", ZIP_DEFLATED) as archive:
        for file in sorted(root.rglob("*.*")):
            archive.write(file, prefix + file.relative_to(root).as_posix())
    return path


def schematic(blocks, size, format, entities=None, **fields):
    """`format` is "mcedit", whose blocks are (id, data), or Sponge's version."""
    width, height, length = size
    order = [(x, y, z) for y, z, x in np.ndindex(height, length, width)]
    root = {"Width": width, "Height": height, "Length": length, **fields}
    entities = (entities or {}).items()
    if format == "mcedit":
        ids, data = np.array([blocks.get(position, (0, 0)) for position in order]).T
        return root | {
            "Materials": "Alpha",
            "Blocks": ids.astype(np.uint8).tobytes(),
            "Data": data.astype(np.uint8).tobytes(),
            "AddBlocks": _nibbles(ids >> 8),
            "TileEntities": [dict(zip("xyz", at, strict=True)) | each for at, each in entities],
        }
    names = [f"minecraft:{blocks.get(position, 'air')}" for position in order]
    palette = {name: place for place, name in enumerate(sorted(set(names), reverse=True))}
    places = (palette[name] for name in names)
    data = b"".join(bytes([n & 127 | 128, n >> 7] if n > 127 else [n]) for n in places)
    saved = [
        {"Pos": np.array(at, np.int32)} | ({"Data": each} if format == 3 else each)
        for at, each in entities
    ]
    root |= {"Version": format} | ({"DataVersion": V1_21} if format > 1 else {})
    if format == 3:
        container = {"Palette": palette, "Data": data, "BlockEntities": saved}
        return {"Schematic": root | {"Blocks": container}}
    key = "BlockEntities" if format == 2 else "TileEntities"
    return root | {"Palette": palette, "BlockData": data, key: saved}


def write_schematic(path, root):
    path.write_bytes(gzip.compress(nbt(root)))
    return path
