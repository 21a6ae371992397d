"""Everything else is in setup.cfg.

Setuptools never empties build/, so modules that a later release has removed would be installed with
it. Each build gets a new folder instead.
"""

from tempfile import TemporaryDirectory

from setuptools import setup

with TemporaryDirectory() as folder:
    setup(options={"build": {"build_base": folder}})
