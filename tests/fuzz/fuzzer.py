"""Whatever a parser is given, it gives a result or an InputError.

WORDWEFT_FUZZ=2000 makes that many rounds for each sample, and WORDWEFT_FUZZ=2000-4000 the next
ones. On Linux a round is held to a limit of memory and, in such a long run, of time.
"""

import faulthandler
import os
import random
import sys
import time
import traceback
from contextlib import contextmanager, nullcontext

import psutil

from tests.core.formats.saving import put
from tests.fuzz.mutation import mutated
from wordweft.core.messages import InputError

ASKED = os.environ.get("WORDWEFT_FUZZ")
ROUNDS = range(*map(int, (ASKED or "5").split("-")))
MOST_SECONDS, HUNG_SECONDS, MOST_BYTES = 3, 120, 1 << 30


def fuzz(folder, sample, parse, quickness=1):
    """`parse(paths, chance)` gets the sample's files, with one or more damaged.

    The first round that fails in each place is reported, and its files are kept.
    """
    sample = {n: c.encode() if isinstance(c, str) else c for n, c in sample.items()}
    parse(put(folder, sample), None)  # it is valid, and all that it needs is now loaded
    failures = {}
    for number in range(ROUNDS.start * quickness, ROUNDS.stop * quickness):
        chance = random.Random(f"{list(sample)} {number}")
        hurt = chance.choices(list(sample), k=chance.choice([1, 1, 2]))
        files = {n: mutated(c, chance) if n in hurt else c for n, c in sample.items()}
        try:
            with _limited() if sys.platform == "linux" else nullcontext():
                _attempt(parse, put(folder, files), chance)
        except Exception as fault:
            if (place := str(traceback.extract_tb(fault.__traceback__)[-1])) not in failures:
                (kept := folder.with_name(f"{folder.name}-{number}")).mkdir()
                put(kept, files)
                failures[place] = f"{kept}\n{''.join(traceback.format_exception(fault, limit=-4))}"
    assert not failures, "\n".join(failures.values())


def _attempt(parse, paths, chance):
    try:
        parse(paths, chance)
    except InputError as error:
        assert not isinstance(error.__context__, MemoryError), "a small file took all memory"
        str(error).encode()  # it can be shown


@contextmanager
def _limited():
    process, start = psutil.Process(), time.process_time()
    usual = process.rlimit(psutil.RLIMIT_AS)
    process.rlimit(psutil.RLIMIT_AS, (process.memory_info().vms + MOST_BYTES, usual[1]))
    faulthandler.dump_traceback_later(HUNG_SECONDS, exit=True, file=sys.__stderr__)
    try:
        yield
    finally:
        faulthandler.cancel_dump_traceback_later()
        process.rlimit(psutil.RLIMIT_AS, usual)
    seconds = time.process_time() - start
    assert not ASKED or seconds < MOST_SECONDS, f"it took {seconds:.0f} s"
