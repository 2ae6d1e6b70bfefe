"""What the main server's answer says about a prize command. RCON has no success flag.

Vanilla has one reply buffer for all RCON clients, so an answer may be joined with another client's,
wiped, or replaced. Only a whole, exact answer is taken to mean that the command did nothing.
"""

import re

from hungergames.stats.reports import CommandState

_COLOR = re.compile("§.")
# Vanilla's two, and EssentialsX's
_ABSENT = re.compile(r"No (?:player|entity) was found|(?:Error: )?Player not found\.?")
_ERROR = re.compile(
    r"(?:Unknown|Incorrect|Invalid|Expected|Malformed|Error|An (?:unexpected|internal) error"
    r"|Only players|That player does not exist|Can't|Could not|Unable to|Usage:|Command Help:)"
)
_SYNTAX_MARK = "<--[HERE]"  # ends each of vanilla's syntax errors
_NEVER_SILENT = {"advancement", "effect", "enchant", "experience", "give", "item", "loot", "xp"}


def plain_text(reply: str) -> str:
    return " ".join(_COLOR.sub("", reply).split())


def state_after(command: str, text: str) -> CommandState:
    """PENDING means that the player was not found."""
    if _ABSENT.fullmatch(text):
        return CommandState.PENDING
    if not text:  # as LuckPerms always answers
        was_wiped = command.partition(" ")[0].removeprefix("minecraft:") in _NEVER_SILENT
        return CommandState.UNCONFIRMED if was_wiped else CommandState.DELIVERED
    if _ABSENT.search(text) or _SYNTAX_MARK in text.removesuffix(_SYNTAX_MARK):
        return CommandState.UNCONFIRMED
    if _ERROR.match(text):
        return CommandState.FAILED
    return CommandState.UNCONFIRMED if _SYNTAX_MARK in text else CommandState.DELIVERED


def presence_test(name: str) -> str:
    """A command that changes nothing."""
    return f"execute if entity {name}"


def shows_presence(text: str) -> bool:
    return "Test passed" in text
