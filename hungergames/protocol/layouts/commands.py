"""The tree of commands, and suggestions for their arguments."""

from collections.abc import Sequence

from hungergames.protocol.clientbound import CommandNode
from hungergames.protocol.layouts.base import Layouts
from hungergames.protocol.wire import NO, Reader, array, identifier, string, varint

_ROOT, _LITERAL, _ARGUMENT, _EXECUTABLE, _HAS_SUGGESTIONS = 0x00, 0x01, 0x02, 0x04, 0x10
_ONE_WORD, _REST_OF_LINE = varint(0), varint(2)


class CommandLayouts(Layouts):
    def commands(self, roots: Sequence[CommandNode]) -> bytes:
        nodes: list[bytes] = []
        top = [self._add_command_node(root, nodes) for root in roots]
        nodes.append(bytes((_ROOT,)) + array(top))
        return self.packet("commands", array(nodes), varint(len(nodes) - 1))

    def merged_commands(self, theirs: bytes, roots: Sequence[CommandNode]) -> bytes:
        """Adds to another server's tree. Vanilla's root comes first, so no other node is read."""
        fields = Reader(theirs)
        count = fields.count(len(theirs))
        if not count or fields.byte() != _ROOT or not theirs.endswith(NO):
            return self.packet("commands", theirs)  # the client sends unknown commands all the same
        children = [varint(fields.varint()) for _ in range(fields.count(count))]
        nodes = [b""] * count  # ours are numbered after theirs
        children += [self._add_command_node(root, nodes) for root in roots]
        nodes[0] = bytes((_ROOT,)) + array(children) + fields.rest()[:-1]
        return self.packet("commands", array(nodes), NO)

    def suggestions(self, id: int, start: int, length: int, matches: Sequence[str]) -> bytes:
        without_tooltips = array([string(match) + NO for match in matches])
        return self.packet(
            "command_suggestions", varint(id), varint(start), varint(length), without_tooltips
        )

    def _add_command_node(self, node: CommandNode, nodes: list[bytes]) -> bytes:
        """Appends the node after its children, and returns its index."""
        children = array([self._add_command_node(child, nodes) for child in node.children])
        flags = _EXECUTABLE if node.executable else 0
        fields = children + string(node.name)
        if node.is_argument:
            flags |= _ARGUMENT | _HAS_SUGGESTIONS
            fields += self._text_argument(node.greedy)
        else:
            flags |= _LITERAL
        nodes.append(bytes((flags,)) + fields)
        return varint(len(nodes) - 1)

    def _text_argument(self, is_greedy: bool) -> bytes:
        """Its parser, and that the server makes the suggestions."""
        parser = self._id("command_argument_type", "brigadier:string")
        return parser + (_REST_OF_LINE if is_greedy else _ONE_WORD) + identifier("ask_server")
