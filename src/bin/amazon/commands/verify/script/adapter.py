"""Loads a Python file as its author wrote it, and calls a function on each line of the input.

Arguments: the file, the tag that starts each reply, and a name with those of any functions to
call first, or else --find and several names.
"""

from __future__ import annotations

import builtins
import importlib
import inspect
import os
import sys
import traceback
import types
from collections.abc import Callable
from typing import Any

PATH, TAG, *NAMES = sys.argv[1:]

# LeetCode lets a solution use these, and all that is in them, with no import.
IMPLIED = "typing collections functools itertools math operator heapq bisect string re copy"


def imply_imports() -> None:
    scope = vars(builtins)
    for name in reversed(IMPLIED.split()):
        scope[name] = importlib.import_module(name)
    for name in ["collections", *IMPLIED.split()]:
        for key, value in vars(sys.modules[name]).items():
            if not key.startswith("_"):
                scope.setdefault(key, value)


def describe(error: BaseException) -> str:
    """The exception on one line, with the line of the file that raised it."""
    frames = traceback.walk_tb(error.__traceback__)
    lines = [line for frame, line in frames if frame.f_code.co_filename == PATH]
    where = f" (line {lines[-1]})" if lines else ""
    return " ".join(f"{type(error).__name__}: {str(error)[:200]}{where}".split())


def method(owner: Any, name: str) -> Callable[..., Any]:
    """Calls a method on a new instance each time, as the puzzle sites do."""
    is_static = isinstance(inspect.getattr_static(owner, name, None), (staticmethod, classmethod))
    if is_static or not isinstance(owner, type):
        return getattr(owner, name)  # type: ignore[no-any-return]
    return lambda *arguments: getattr(owner(), name)(*arguments)


def find(module: types.ModuleType, full_name: str) -> Callable[..., Any] | None:
    scope = vars(module)
    classes = [c for c in scope.values() if isinstance(c, type) and c.__module__ == module.__name__]
    owner_name, _, name = full_name.rpartition(".")
    function = scope.get(full_name)
    if callable(function) and not isinstance(function, type):
        return function  # type: ignore[no-any-return]
    for owner in [scope.get(owner_name)] if owner_name else classes:
        if callable(getattr(owner, name, None)):
            return method(owner, name)
    return None


def whole(value: Any) -> int | None:
    try:
        return int(value) if value == int(value) else None
    except (TypeError, ValueError, OverflowError):
        return None


def show(result: Any) -> str:
    """A result that may be an answer in the protocol's words, and any other as it is."""
    if isinstance(result, bool) or str(result).lower() in ("black", "white"):
        return str(result)
    if whole(result) is not None:
        return str(whole(result))
    counts = [whole(count) for count in result] if hasattr(result, "__iter__") else []
    if len(counts) == 4 and None not in counts:
        return str(counts)
    return " ".join(f"the {type(result).__name__} {repr(result)[:200]}".split())


def main() -> None:
    queries = sys.stdin.read().splitlines()
    # Replies keep the real standard output, and whatever the file prints goes nowhere.
    replies = os.fdopen(os.dup(1), "w", buffering=1, encoding="utf-8", errors="replace")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    sys.stdout = os.fdopen(1, "w", encoding="utf-8", errors="replace", closefd=False)

    imply_imports()
    module = types.ModuleType("amazon_verify_subject")
    module.__file__ = PATH
    sys.modules[module.__name__] = module
    sys.argv = [PATH]
    sys.path[0] = os.path.dirname(PATH)
    failure = None
    try:
        with open(PATH, "rb") as source:
            exec(compile(source.read(), PATH, "exec", dont_inherit=True), vars(module))
    except (SystemExit, EOFError):
        pass  # The foot of the file exits, or reads input.
    except BaseException as error:
        failure = describe(error)

    if NAMES[0] == "--find":
        found = [name for name in NAMES[1:] if find(module, name)]
        if failure and not found:
            sys.exit(failure)
        # Tests at the foot of a file often fail, after the function is defined.
        for line in found + ([f"warning: {failure}"] if failure else []):
            print(TAG + line, file=replies)
    elif function := find(module, NAMES[0]):
        for first in filter(None, [find(module, name) for name in NAMES[1:]]):
            first()
        for query in queries:
            arguments = [int(word, 0) if word[0].isdigit() else word for word in query.split()]
            try:
                answer = show(function(*arguments))
            except BaseException as error:
                answer = f"error: {describe(error)}"
            print(TAG + answer, file=replies)


main()
