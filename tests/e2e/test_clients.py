import subprocess

import pytest

from tests.e2e.harness.bots import node_command


@pytest.mark.parametrize("name", ["rules", "behaviour", "login", "mineflayer"])
def test_the_clients_pass_their_own_tests(name):
    subprocess.run(node_command(f"selftest/{name}.test.js", "--test-reporter=tap"), check=True)
