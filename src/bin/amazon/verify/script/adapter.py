"""Loads a Python file as its author wrote it, and answers queries with one of its functions.

Arguments: the tag that starts each reply, the file, the suite, and the names to look for.
"""

from __future__ import annotations

import os
import sys
import traceback
import types
from collections.abc import Callable
from typing import Any

TAG, PATH, SUITE, *NAMES = sys.argv[1:]


def describe(error: BaseException) -> str:
    """The exception on one line, with the line of the file that raised it."""
    frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename == PATH]
    where = f" (line {frames[-1].lineno})" if frames else ""
    return " ".join(f"{type(error).__name__}: {str(error)[:200]}{where}".split())


def method(owner: Any, name: str) -> Callable[..., Any]:
    """Calls a method on a new instance each time, as the puzzle sites do."""
    if not isinstance(owner, type) or not isinstance(vars(owner).get(name), types.FunctionType):
        return getattr(owner, name)  # type: ignore[no-any-return]
    return lambda *arguments: getattr(owner(), name)(*arguments)


def find(module: types.ModuleType) -> Callable[..., Any] | None:
    scope = vars(module)
    classes = [c for c in scope.values() if isinstance(c, type) and c.__module__ == module.__name__]
    for full_name in NAMES:
        owner_name, _, name = full_name.rpartition(".")
        function = scope.get(full_name)
        if callable(function) and not isinstance(function, type):
            return function  # type: ignore[no-any-return]
        for owner in [scope.get(owner_name)] if owner_name else classes:
            if callable(getattr(owner, name, None)):
                return method(owner, name)
    return None


def reply(result: Any) -> str:
    """The result as the protocol writes it."""
    try:
        if SUITE == "checkmate":
            counts = list(result)
            if len(counts) == 4 and all(count == int(count) for count in counts):
                return " ".join(str(int(count)) for count in counts)
        elif SUITE == "attacks":
            return hex(result)
        elif result in (True, False):
            return str(bool(result))
        elif SUITE == "color" and str(result).lower() in ("black", "white"):
            return str(result)
    except (TypeError, ValueError, OverflowError):
        pass
    wanted = {"checkmate": "four integers", "attacks": "an integer"}.get(SUITE, "True or False")
    return " ".join(f"error: returned {repr(result)[:200]}, not {wanted}".split())


def main() -> None:
    queries = sys.stdin.read().splitlines()
    # Replies keep the real standard output, and whatever the file prints goes nowhere.
    replies = os.fdopen(os.dup(1), "w", buffering=1, encoding="utf-8", errors="replace")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    sys.stdout = os.fdopen(1, "w", encoding="utf-8", errors="replace", closefd=False)

    module = types.ModuleType("amazon_verify_subject")
    module.__file__ = PATH
    sys.modules[module.__name__] = module
    sys.argv = [PATH]
    sys.path.insert(0, os.path.dirname(PATH))
    try:
        with open(PATH, "rb") as source:
            exec(compile(source.read(), PATH, "exec", dont_inherit=True), vars(module))
    except BaseException as error:
        # Tests at the foot of a file often fail here, after the function is defined.
        if find(module) is None:
            sys.exit(f"{PATH} does not load: {describe(error)}")
        print(f"{TAG}warning: {describe(error)}", file=replies)

    function = find(module)
    if function is None:
        print(f"{TAG}not found", file=replies)
        return
    for query in queries:
        arguments = [int(word, 16) if word.startswith("0x") else word for word in query.split()]
        try:
            answer = reply(function(*arguments))
        except BaseException as error:
            answer = f"error: {describe(error)}"
        print(f"{TAG}{query} {answer}", file=replies)


main()
