"""Runs a script in a fork for each line of JSON, and answers with what it used, or with null.

Null only means that the script needs a real start. So whatever is unusual simply fails here.
"""

import atexit
import functools
import json
import os
import resource
import signal
import sys
import types
from typing import List, NoReturn, Optional, Tuple

# A script that names one of these finds it loaded.
USUAL_MODULES = "bisect copy datetime decimal fractions heapq math queue random string".split()
# Nothing may outlive a run, so a fork starts no process and writes no file.
OTHER_PROCESSES = ("os.exec", "os.fork", "os.posix_spawn", "os.system", "subprocess.", "ctypes.")
LONGEST_OUTPUT = 256 << 10
MOST_MEMORY = 2 << 30


@functools.lru_cache(maxsize=None)
def compiled(script: str) -> types.CodeType:
    with open(script, "rb") as source:
        code = compile(source.read(), script, "exec")
    for name in set(USUAL_MODULES) & set(code.co_names):
        __import__(name)
    return code


def leave_if_unusual(event: str, args: tuple) -> None:
    writes = event == "open" and not isinstance(args[0], int) and args[2] & (os.O_WRONLY | os.O_RDWR)
    if writes or event.startswith(OTHER_PROCESSES):
        os._exit(1)


def become(code: types.CodeType, argv: List[str], input_path: str, output_path: str) -> NoReturn:
    """Turns this fork into what `python3 SCRIPT` would be."""
    try:
        os.dup2(os.open(input_path, os.O_RDONLY), 0)
        os.dup2(os.open(output_path, os.O_WRONLY), 1)
        resource.setrlimit(resource.RLIMIT_FSIZE, (LONGEST_OUTPUT, LONGEST_OUTPUT))
        if sys.platform == "linux":
            resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
        signal.signal(signal.SIGALRM, signal.SIG_DFL)
        sys.argv, sys.path[0] = argv, os.path.dirname(argv[0])
        sys.dont_write_bytecode = True
        main = sys.modules["__main__"] = types.ModuleType("__main__")
        main.__file__ = argv[0]
        sys.addaudithook(leave_if_unusual)
        try:
            exec(code, vars(main))
        except SystemExit as end:
            if end.code not in (None, 0):
                raise
        if "threading" in sys.modules:
            sys.modules["threading"]._shutdown()
        atexit._run_exitfuncs()
        sys.stdout.flush()
        # A file that the script opened is flushed when it is dropped.
        vars(main).clear()
        os._exit(0)
    finally:
        os._exit(1)


def run(argv: List[str], input_path: str, output_path: str, seconds: float) -> Optional[Tuple[float, int]]:
    code = compiled(argv[0])
    child = os.fork()
    if child == 0:
        become(code, argv, input_path, output_path)
    signal.signal(signal.SIGALRM, lambda *_: os.kill(child, signal.SIGKILL))
    signal.setitimer(signal.ITIMER_REAL, seconds)
    _, status, usage = os.wait4(child, 0)
    signal.setitimer(signal.ITIMER_REAL, 0)
    if status != 0 or os.path.getsize(output_path) >= LONGEST_OUTPUT:
        return None
    bytes_in_unit = 1 if sys.platform == "darwin" else 1024
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss * bytes_in_unit


def serve() -> None:
    # The standard streams stay unused, so that a fork finds their buffers empty.
    with open(os.dup(0)) as requests, open(os.dup(1), "w") as replies:
        for request in requests:
            print(json.dumps(run(**json.loads(request))), file=replies, flush=True)


# The first module must outlive its place in `sys.modules`.
server = sys.modules["__main__"]
serve()
