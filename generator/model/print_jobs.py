"""Print jobs: the pages of `kit.pdf`, divided so that each file needs one setting of a printer."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, get_args

from generator.model.components import Stock
from generator.model.page import Page
from generator.model.paper import ON_REVERSE, Backs


class PrintJob(NamedTuple):
    stock: Stock
    backs: Backs
    """How the paper is turned over, or `none`."""
    numbers: tuple[int, ...]
    """Its pages in the order of printing, by their numbers in `kit.pdf`."""
    sheets: int

    @property
    def stem(self) -> str:
        return f"kit-{self.stock}" + "-two-sided" * (self.backs != "none")

    @property
    def file(self) -> str:
        return f"{self.stem}.pdf"


def print_jobs(pages: Sequence[Page]) -> list[PrintJob]:
    """No job has a blank page. There are none if `kit.pdf` is one such job itself."""
    jobs = [job for stock in get_args(Stock) for job in _jobs_on(stock, pages)]
    return [] if [len(job.numbers) for job in jobs] == [len(pages)] else jobs


def _jobs_on(stock: Stock, pages: Sequence[Page]) -> Iterator[PrintJob]:
    own = {n: p for n, p in enumerate(pages, start=1) if p.stock == stock and p.role != "blank"}
    paired = tuple(n for n, page in own.items() if page.backs in ON_REVERSE)
    single = tuple(n for n, page in own.items() if page.backs not in ON_REVERSE)
    backs = own[paired[0]].backs if paired else "none"
    # The last sheet of a two-sided job needs no blank page.
    if backs in ("duplex", "duplex-short") and len(single) == 1:
        paired, single = paired + single, ()
    if single:
        yield PrintJob(stock, "none", single, len(single))
    if paired:
        yield PrintJob(stock, backs, paired, (len(paired) + 1) // 2)
