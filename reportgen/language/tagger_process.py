"""The Tagger as a process that answers lines of JSON.

spaCy holds Python's global lock, so only in a process of its own can it run beside the rest.
"""

import gc
import json
import sys
from pathlib import Path


def main() -> None:
    gc.set_threshold(200_000, 20, 20)  # collecting during the imports is a fifth of their cost
    # Where these are installed, spaCy spends seconds importing them, and our model needs neither.
    sys.modules.update(dict.fromkeys(("torch", "cupy")))  # type: ignore[arg-type]
    from reportgen.language.tagger import Tagger

    tagger = Tagger(Path(sys.argv[1]))
    for request in sys.stdin.buffer:
        for fields in tagger(json.loads(request)):
            sys.stdout.buffer.write(json.dumps(fields, separators=(",", ":")).encode() + b"\n")
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
