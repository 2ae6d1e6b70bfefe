import gc
import os
import sys

# Container images often switch Python's bytecode cache off. Each worker, server and map builder
# would then compile the whole project again, which takes a second.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
# NumPy would start a thread for each core in every process, and they spin while they wait.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
gc.set_threshold(20_000, 10, 20)


def pytest_collection_finish():
    gc.freeze()  # so that garbage collections need not walk every module and test


def pytest_collection_modifyitems(items):
    """Spreads the e2e files, which mostly wait, among those that keep a core busy."""
    files = list(dict.fromkeys(item.path for item in items))
    kinds = [[each for each in files if ("e2e" in each.parts) is waits] for waits in (True, False)]
    places = {file: index / len(kind) for kind in kinds for index, file in enumerate(kind)}
    # A test that needs more time than the rest goes first, or the run would wait for it at the end.
    items.sort(
        key=lambda item: (not item.get_closest_marker("timeout"), places[item.path], item.path)
    )
