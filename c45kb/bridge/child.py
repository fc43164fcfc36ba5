"""The child process: starts SWI-Prolog through pyswip, and has it run one goal.

It is run as a script, so that it starts without the rest of the package.
"""

import os
import signal
import sys
import threading
import time

UNAVAILABLE = 3


def end_with_parent(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(0.2)
    os._exit(1)


def main(goal: str, started: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    threading.Thread(target=end_with_parent, args=[os.getppid()], daemon=True).start()
    try:
        from pyswip import Prolog
    except Exception:  # pyswip raises an error of its own, and not an ImportError
        os._exit(UNAVAILABLE)
    os.close(os.open(started, os.O_CREAT))
    list(Prolog.query(goal))
    os._exit(0)


if __name__ == "__main__":
    main(*sys.argv[1:])
