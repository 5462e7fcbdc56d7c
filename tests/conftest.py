import os

import pytest
from hypothesis import settings

pytest.register_assert_rewrite("tests.manual.examples")

os.environ["PNP_FONT_FOLDERS"] = ""  # No test may depend on the fonts of the computer.

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")
