"""The driver for Python: driver.py SCRATCH SOLUTION. It is run by path, without sweepcore."""

import array
import ast
import builtins
import contextlib
import faulthandler
import io
import json
import os
import reprlib
import signal
import sys
import threading
import time
import traceback
from collections import Counter
from collections.abc import Callable, Iterable
from importlib import import_module
from importlib.util import find_spec
from types import FunctionType, ModuleType
from typing import Any

_FILENAME = "solution.py"
_SCRATCH = os.path.join(sys.argv.pop(1), "")
_MOST_PRINTED = 16 << 10
_RECURSION_LIMITS = {"plain": 1000, "deep": 50_000, "deepest": 1_000_000, "python2": 50_000}

# Recursion through C, as with lru_cache, needs real stack. Windows allows under 256 MiB.
_STACK_SIZE = 255 << 20

# Where two modules export one name, the later wins.
_IMPLICIT_MODULES = (
    "typing string re datetime collections heapq bisect copy math random statistics itertools"
    " functools operator io sys json"
)

# The pipes are copied, so that the solution can do as it likes with its own streams.
_requests, _replies = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w", errors="backslashreplace")
_mark = os.environ["SWEEPCORE_MARK"]


class _Prints(io.FileIO):
    """Passes on the start of what one request prints. To send the rest would slow the solution."""

    room = _MOST_PRINTED

    def write(self, data: Any) -> int:
        if self.room > 0:
            self.room -= len(data)
            return super().write(data)
        return len(data)


class _NoSweepcore:
    """The site has no sweepcore to borrow an answer from."""

    def find_spec(self, name: str, *_: object) -> None:
        if name == "sweepcore":
            raise ModuleNotFoundError(f"No module named {name!r}", name=name)


def _say(reply: str) -> None:
    _replies.write(f"\n{_mark} {reply}\n")
    _replies.flush()


def _implicit_names(source: str) -> dict[str, object]:
    """What a solution may use without an import. Builtins win, so `pow` is not `math.pow`."""
    modules = {name: import_module(name) for name in _IMPLICIT_MODULES.split()}
    names = {
        name: getattr(module, name)
        for module in modules.values()
        for name in getattr(module, "__all__", dir(module))
        if not name.startswith("_") and not hasattr(builtins, name)
    }
    # Solutions write both array("b") and array.array("b").
    if "Sorted" in source and find_spec("sortedcontainers"):
        package = modules["sortedcontainers"] = import_module("sortedcontainers")
        names |= {name: getattr(package, name) for name in package.__all__}
    return names | modules | {"array": type("array", (array.array,), {"array": array.array})}


class _Python2(ast.NodeTransformer):
    """Gives a file what Python 2 does in another way and with no error: division, and lists."""

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        if not isinstance(node.op, ast.Div):
            return node
        return ast.Call(ast.Name("_divide", ast.Load()), [node.left, node.right], [])

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.AST:
        if not isinstance(node.op, ast.Div):
            return self.generic_visit(node)
        before = ast.parse(ast.unparse(node.target), mode="eval").body
        return ast.Assign([node.target], self.visit(ast.BinOp(before, node.op, node.value)))

    @staticmethod
    def names() -> dict[str, object]:
        def divide(left: Any, right: Any) -> Any:
            whole = isinstance(left, int) and isinstance(right, int)
            return left // right if whole else left / right

        def eager(lazy: Any) -> Any:
            return lambda *arguments: list(lazy(*arguments))

        lists = {lazy.__name__: eager(lazy) for lazy in (range, map, filter, zip)}
        return {"_divide": divide, **lists}


def _folders() -> list[str]:
    """The folders from the top of the submission down to the solution's."""
    folders = [os.getcwd()]
    while folders[0].startswith(_SCRATCH):
        folders.insert(0, os.path.dirname(folders[0]))
    return folders


_FOLDERS = _folders()


def _package() -> str:
    """Makes a package of each of those folders, for relative imports, and names the last."""
    for depth, folder in enumerate(_FOLDERS, start=1):
        name = ".".join(["submission"] * depth)
        sys.modules[name] = ModuleType(name)
        sys.modules[name].__path__ = [folder]
    return name


def _load(source: str, names: dict[str, object], python2: bool) -> Callable[[], Any] | None:
    """Runs the file and its helpers afresh, and returns what makes the updateBoard of one case."""
    for name, loaded in list(sys.modules.items()):
        if str(getattr(loaded, "__file__", "")).startswith(_SCRATCH) and name != "__main__":
            del sys.modules[name]
    module = sys.modules["solution"] = ModuleType("solution")
    vars(module).update(names, __file__=_FILENAME, __package__=_package())
    code: Any = source
    if python2:
        code = ast.fix_missing_locations(_Python2().visit(ast.parse(source)))
        vars(module).update(_Python2.names())
    exec(compile(code, _FILENAME, "exec", dont_inherit=True), vars(module))
    if callable(getattr(getattr(module, "Solution", None), "updateBoard", None)):
        return lambda: module.Solution().updateBoard
    if not callable(getattr(module, "updateBoard", None)):
        return None
    methods = {
        name: value
        for name, value in vars(module).items()
        if isinstance(value, FunctionType) and value.__code__.co_varnames[:1] == ("self",)
    }
    if "updateBoard" in methods:  # the body of the class, pasted without its first line
        return lambda: type("Solution", (), methods)().updateBoard
    return lambda: module.updateBoard


def _missing() -> str:
    if hasattr(sys.modules["solution"], "Solution"):
        return "class Solution has no method updateBoard(self, board, click)"
    return "no class Solution; define one with a method updateBoard(self, board, click)"


class _Watcher:
    """Reports the writes to a board, and to those copies of its rows that are returned."""

    def __init__(self, most: int) -> None:
        self._left = most
        self._held: list[tuple[object, str]] = []  # writes to copies, each with its row

    def row(self, number: int, cells: Iterable[object], copied: bool = False) -> list[object]:
        watcher = self

        class WatchedRow(list[object]):
            def __setitem__(self, index: Any, value: Any) -> None:
                super().__setitem__(index, value)
                cols = range(len(self))[index]
                for col in cols if isinstance(cols, range) else [cols]:
                    watcher._wrote(self, f"wrote {number} {col} {_json(_cell(self[col]))}", copied)

            def __getitem__(self, index: Any) -> Any:
                return self.copy() if index == slice(None) else super().__getitem__(index)

            def copy(self, *_: object) -> list[object]:
                return watcher.row(number, self, copied=True)

            __copy__ = __deepcopy__ = copy

        return WatchedRow(cells)

    def finish(self, result: object) -> None:
        returned = set(map(id, result)) if isinstance(result, list | tuple) else set()
        for row, reply in self._held:
            if id(row) in returned:
                self._wrote(row, reply, copied=False)

    def _wrote(self, row: object, reply: str, copied: bool) -> None:
        if self._left and copied:
            self._held.append((row, reply))
        elif self._left:
            self._left -= 1
            _say(reply)


def _play(update: Any, words: list[str]) -> str:
    rows, cols, row, col = map(int, words[:4])
    board: list[Any] = [list(words[4][at : at + cols]) for at in range(0, rows * cols, cols)]
    watcher = _Watcher(int(words[5])) if words[5:] else None
    if watcher:
        board = [watcher.row(number, cells) for number, cells in enumerate(board)]
    start = time.perf_counter_ns()
    result = update(board, [row, col])
    nanoseconds = time.perf_counter_ns() - start
    if watcher:
        watcher.finish(result)
    return f"board {nanoseconds} {_json(_each(result, lambda line: _each(line, _cell)))}"


def _each(value: object, encode: Callable[[object], object]) -> object:
    return list(map(encode, value)) if isinstance(value, list | tuple) else _show(value)


def _cell(value: object) -> int | str:
    return ord(value) if isinstance(value, str) and str.__len__(value) == 1 else _show(value)


def _show(value: object) -> str:
    """A short repr. That of a string is the same for every subclass of str."""
    return reprlib.repr(str.__str__(value) if isinstance(value, str) else value)[:60]


_json = json.JSONEncoder(separators=(",", ":")).encode


def _raised(error: BaseException) -> str:
    frames = traceback.walk_tb(error.__traceback__)
    lines = [line for frame, line in frames if frame.f_code.co_filename == _FILENAME]
    visits = Counter(reversed(lines))
    if isinstance(error, RecursionError):  # the innermost calls are only the last straw
        visits = Counter({line: count for line, count in visits.items() if count > 2}) or visits
    message = ""
    with contextlib.suppress(Exception):
        message = " ".join(str(error)[:200].split())
    places = " ".join(f"{_FILENAME}:{line}" for line in visits)
    return f"raised {type(error).__name__}\t{message}\t{places}"


def _serve(source: str, names: dict[str, object]) -> None:
    prints = _Prints(1, "w", closefd=False)
    output = io.TextIOWrapper(prints, "utf-8", "backslashreplace", line_buffering=True)
    sys.stdout = sys.stderr = output
    threading.stack_size(0)
    _say("started")
    make: Any = None
    for request in _requests:
        verb, *words = request.split()
        prints.room = _MOST_PRINTED
        try:
            if verb == "load":
                sys.setrecursionlimit(_RECURSION_LIMITS[words[0]])
                make = _load(source, names, words[0] == "python2")
                reply = "loaded" if make else f"refused {_missing()}"
            else:
                reply = _play(make(), words)
        except BaseException as error:
            reply = _raised(error)
        with contextlib.suppress(ValueError):  # the solution may have closed it
            output.flush()
        _say(reply)


def main() -> None:
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    faulthandler.enable(_replies)
    if sys.platform == "win32":  # the judge hears Ctrl-C there only once this process has ended
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    else:
        signal.signal(signal.SIGQUIT, signal.SIG_DFL)
        faulthandler.register(signal.SIGQUIT, _replies, chain=True)
    with open(sys.argv.pop(), encoding="utf-8") as file:
        source = file.read()
    names = _implicit_names(source)
    # For the student's helper files. Only those beside the solution can hide a standard module.
    sys.path[:] = [_FOLDERS[-1], *sys.path, *reversed(_FOLDERS[:-1])]
    sys.dont_write_bytecode = True
    sys.meta_path.insert(0, _NoSweepcore())
    threading.stack_size(_STACK_SIZE)
    server = threading.Thread(target=_serve, args=(source, names))
    server.start()
    server.join()
    os._exit(0)  # without waiting for threads that the solution started


if __name__ == "__main__":
    main()
