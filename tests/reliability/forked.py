"""The command line, for a process that is forked with the worker's slow imports done."""

import os
import pkgutil
from importlib import import_module

from podmill.cli import main

for name in ("ads", "cutting", "speech", "transcription"):
    package = import_module(f"podmill.{name}")
    for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
        import_module(module.name)
import_module("podmill.cli.terminal")


def run_podmill(arguments, log, environment):
    os.environ.update(environment)
    os.dup2(os.open(log, os.O_WRONLY | os.O_APPEND | os.O_CREAT), 2)
    main(arguments)
