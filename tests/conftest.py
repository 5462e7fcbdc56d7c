import os

from hypothesis import settings

os.environ["PNP_FONT_FOLDERS"] = ""  # No test may depend on the fonts of the computer.

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")
