"""Noticing that the inputs changed. By polling: native events miss office saves and mounts."""

import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from stat import S_ISDIR
from threading import Event

from watchdog.utils.dirsnapshot import DirectorySnapshot

# All in seconds.
_POLL = 0.025
_SHRINKING = 0.3  # the wait after a file goes or shrinks, as it is most often being written again
_BURST = 2.0  # the longest that a run of writes may put off an update

State = dict[str, tuple[int, int, int]]  # path -> size, time of last change, inode


def snapshot(roots: Iterable[Path]) -> State:
    state = {}
    for root in roots:
        with suppress(OSError):  # not there, or renamed while we looked
            found = DirectorySnapshot(str(root))
            for path in found.paths:
                stat = found.stat_info(path)
                if not S_ISDIR(stat.st_mode):
                    changed = max(stat.st_mtime_ns, stat.st_ctime_ns)
                    state[str(path)] = (stat.st_size, changed, stat.st_ino)
    return state


def wait_for_change(roots: list[Path], built: State, wake: Event) -> None:
    """Until the files differ from `built` and have settled, or else until `wake` is set."""
    seen, first_change, last_change = built, None, 0.0
    while True:
        time.sleep(_POLL)
        now, state = time.monotonic(), snapshot(roots)
        if state != seen:
            seen, last_change = state, now
        if state == built:
            if wake.is_set():
                return
            first_change = None
            continue
        first_change = first_change or now
        shrunk = any(state.get(path, (-1,))[0] < size for path, (size, *_) in built.items())
        if now - last_change > (_SHRINKING if shrunk else 0) or now - first_change > _BURST:
            return
