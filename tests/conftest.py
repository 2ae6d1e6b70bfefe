import os
import sys

# Container images often switch Python's bytecode cache off. Each worker, server and map builder
# would then compile the whole project again, which takes a second.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
