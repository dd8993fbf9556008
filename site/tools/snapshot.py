"""Brings Python to the state that the snapshot keeps. Runs in Pyodide, which is given `needed`."""

import gc
import re
import sys
import zipimport
from contextlib import suppress
from functools import lru_cache
from importlib import import_module
from zipfile import Path

stdlib = Path("/lib/python{}{}.zip".format(*sys.version_info))
encodings = [f"encodings.{file.stem}" for file in stdlib.glob("encodings/[a-z]*")]
for module in [*globals()["needed"], *encodings]:
    with suppress(ImportError):  # A module that only desktop Python has.
        import_module(module)

# An import from a zip unpacks its module twice, the first time only to learn the file's name.
insides = vars(zipimport)
insides["_get_module_code"] = lru_cache(maxsize=1)(insides["_get_module_code"])

stdlib.root.close()
sys.path.remove("")  # Pyodide adds it on every start.
insides["_zip_directory_cache"].clear()  # A page starts before its zip has come.
re.purge()
gc.collect()
gc.freeze()  # All of this is here to stay, so it is never worth searching for garbage.
