"""Bots, driven from Python. They all live in one Node process, tests/clients/host.js."""

import json
import shutil
import subprocess
import sys
from itertools import count
from pathlib import Path

CLIENTS = Path(__file__).parents[2] / "clients"
MINEFLAYER_VERSIONS = ("1.21.11", "26.1")
STRICT_VERSIONS = ("1.21.11", "26.1", "26.2", "26.3", "26.4")

# Only a failing test waits this long, so it can be generous to a loaded machine.
PATIENCE = 30

_MOUSE = {
    "strict": {
        "attack": "bot.act.attack(bot.entities.byId.get(id))",
        "right_click": "bot.act.interact(bot.entities.byId.get(id))",
        "click": "bot.windows.click(slot, button, mode)",
    },
    "mineflayer": {
        "attack": """
            await bot.lookAt(bot.entities[id].position.offset(0, 1, 0))
            bot.attack(bot.entities[id])""",
        "right_click": "bot.activateEntity(bot.entities[id])",
        "click": "bot.clickWindow(slot, button, mode)",
    },
}


class Bot:
    """One client. Code is JavaScript that sees `bot`, `vec([x, y, z])` and the keyword values."""

    def __init__(self, host, key, kind, name, version):
        self._host, self._key, self._kind = host, key, kind
        self.name, self.version = name, version

    def __repr__(self):
        return f"{self.name} ({self.version})"

    def run(self, code, *, timeout=PATIENCE, **values):
        """The awaited value of an expression, or what statements `return`."""
        __tracebackhide__ = True
        return self._ask("run", code, timeout, values)

    def until(self, code, *, timeout=PATIENCE, **values):
        """Waits until the expression is truthy, and returns it."""
        __tracebackhide__ = True
        return self._ask("until", code, timeout, values)

    def say(self, text):
        """Types a chat line or, with a slash, a command."""
        self.run("bot.chat(text)", text=text)

    def hears(self, pattern, *, timeout=PATIENCE):
        """Waits for a chat line that matches and that no earlier call has returned."""
        __tracebackhide__ = True
        code = """
            bot.returned ??= new Set()
            const wanted = (line, i) => !bot.returned.has(i) && new RegExp(pattern).test(line)
            const index = bot.heard.findIndex(wanted)
            return index >= 0 && bot.returned.add(index) && bot.heard[index]"""
        return self.until(code, timeout=timeout, pattern=pattern)

    def sees(self, *, timeout=PATIENCE, **fields):
        """Waits for an entity of `view` with these fields, and returns it."""
        __tracebackhide__ = True
        code = """
            const json = value => JSON.stringify(value?.toArray?.() ?? value)
            const fits = each => Object.keys(fields).every(k => json(each[k]) === json(fields[k]))
            return bot.view.entities.find(fits)"""
        return self.until(code, timeout=timeout, fields=fields)

    def attack(self, entity):
        """Turns to an entity of `view`, and hits it."""
        self.run(_MOUSE[self._kind]["attack"], id=entity["id"])

    def right_click(self, entity):
        """Turns to an entity of `view`, and right-clicks it."""
        self.run(_MOUSE[self._kind]["right_click"], id=entity["id"])

    def click(self, slot, *, right=False, shift=False):
        """In the open window, or else in the inventory."""
        self.run(_MOUSE[self._kind]["click"], slot=slot, button=int(right), mode=int(shift))

    def disconnected(self):
        """Waits for the server to end the connection, and returns its reason."""
        __tracebackhide__ = True
        return self.until("bot.closed")

    def leave(self):
        self.run("bot.leave()")

    @property
    def view(self):
        """What the player sees now: see docs/development/testing.md."""
        return self.run("bot.view")

    @property
    def position(self):
        return tuple(self.run("bot.entity.position"))

    def _ask(self, operation, code, timeout, values):
        __tracebackhide__ = True
        context = f"{self}, with {values}" if values else str(self)
        return self._host.ask(
            operation, context, key=self._key, code=code, timeout=timeout, values=values
        )


class BotHost:
    """Any call fails once any bot has met something that it must not accept."""

    def __init__(self):
        self._keys = count()
        self._process = subprocess.Popen(
            node_command("host.js"), stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
        )

    def connect(self, kind, name, version, port, lag=0, **options):
        key = next(self._keys)
        options |= {"name": name, "version": version, "port": port}
        self.ask("connect", name, key=key, kind=kind, lag=lag, options=options)
        return Bot(self, key, kind, name, version)

    def reset(self):
        """Disconnects every bot."""
        self.ask("reset", "after the test")

    def ask(self, operation, context, **request):
        __tracebackhide__ = True
        print(json.dumps({"operation": operation, **request}), file=self._process.stdin, flush=True)
        outcome, faults = json.loads(self._process.stdout.readline())
        if faults:
            raise AssertionError("a client met a fault:\n" + "\n".join(faults[:5]))
        if "error" in outcome:
            raise AssertionError(f"{context}: {outcome['error']}")
        return outcome.get("value")

    def close(self):
        self._process.communicate(timeout=PATIENCE)


def node_command(script, *flags):
    """The command that runs a file of tests/clients on the virtual environment's Node."""
    node = shutil.which("node", path=Path(sys.executable).parent)
    installed = (CLIENTS / "node_modules").is_dir()
    assert node and installed, "the test clients are not installed: run `make test`"
    # Chunks make much short-lived garbage.
    return [node, "--min-semi-space-size=32", *flags, str(CLIENTS / script)]
