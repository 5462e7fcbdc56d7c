"""A case is an expected finding, and the steps by which a user comes to see it.

    error("bad-count", "cards.csv:2 (count)", deck("name,count\\nOwl,many"))

The place is written as pnp prints it. The steps run in an empty folder, and each is one of these:

- a dict of files to write; a function in place of a file's content is called for it;
- a `pnp` command, of which only the last may fail; `check` if the steps end without one;
- a function of an `ExitStack`, which does anything else. It may return a further step, or end
  the case with a `KitError`.

No other error or warning may come with the finding, unless `also` lists its code. The exit status
is 1 after an error and else 0, unless `status` says otherwise.
"""

from functools import partial
from typing import NamedTuple


class Case(NamedTuple):
    severity: str
    code: str
    place: str
    steps: tuple
    also: tuple
    status: int


def _case(severity, code, place, *steps, also=(), status=None):
    usual_status = 1 if severity == "error" else 0
    return Case(severity, code, place, steps, also, usual_status if status is None else status)


error = partial(_case, "error")
warning = partial(_case, "warning")
note = partial(_case, "note")
