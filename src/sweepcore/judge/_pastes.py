"""Turns a solution, as pasted from the site or kept in a project, into the file its driver needs.

Each function takes the text and the student's other files. It returns the files to
write, with the solution's first. Lines keep their numbers.
"""

import re
import threading
import warnings
from collections.abc import Iterator, Mapping

from sweepcore.errors import InputError

_COMMENT_OR_STRING = re.compile(
    r"//.*|/\*[\s\S]*?(?:\*/|\Z)|'(?:\\.|[^\\'\n])'|\"(?:\\.|[^\\\"\n])*\"?|`[^`]*`"
)

PYTHON_2 = "this is Python 2; the judge runs Python 3"
_PYTHON_2_SYNTAX = re.compile(
    r"\bprint\s+[\w'\"\[{>]|\bexec\s+[\w'\"]|<>|`[^`]+`|\bexcept\s+[\w.]+\s*,|\braise\s+\w+\s*,"
    r"|\blambda\s*\(|\bdef\s+\w+\s*\(([^()]*,)?\s*\(|\b\d+L\b|\bur['\"]"
)
_WARNINGS = threading.Lock()  # their filters belong to the whole process

# A header in quotes is the project's own, unless it is a standard one.
_PROJECT_HEADER = re.compile(
    r'^[ \t]*#[ \t]*include[ \t]*"(?!(std(io|lib|bool|int|def|arg)|string|math|limits|ctype|assert'
    r'|time|unistd|bits/stdc\+\+)\.h")(?:[^"\n]*/)?(?P<name>[^"\n/]*\.\w+)"',
    re.MULTILINE,
)

# What stands before the brace of a block that can hold the function. The group is its name.
_CPP_BLOCK = r".*\b(?:class|struct|namespace)\b ?(\w+(?:::\w+)*|)[^()]*"
_RUST_BLOCK = r".*\b(?:mod|impl|for) (?:\w+::)*(\w+)"
_DEEPEST_HOME = 20  # how many such blocks may be round it

# Packages that need no import line, each with a name whose use keeps the compiler content.
_GO_PACKAGES = {
    "bytes": "Equal",
    "cmp": "Less[int]",
    "container/heap": "Init",
    "container/list": "New",
    "errors": "New",
    "fmt": "Sprint",
    "maps": "Clone[map[int]int]",
    "math": "Abs",
    "math/bits": "Len",
    "math/rand": "Int",
    "os": "Exit",
    "reflect": "DeepEqual",
    "slices": "Sort[[]int]",
    "sort": "Ints",
    "strconv": "Itoa",
    "strings": "Join",
    "sync": "NewCond",
    "time": "Now",
    "unicode": "IsDigit",
}
# Go has had min and max only since 1.21, which is newer than some distributions carry.
_GO_EXTREME = """
func NAME[T ~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 |
	~uint64 | ~float32 | ~float64 | ~string](best T, others ...T) T {
	for _, other := range others {
		if other SIGN best {
			best = other
		}
	}
	return best
}"""

_JAVA_PACKAGES = (
    "java.io java.math java.util java.util.concurrent java.util.concurrent.atomic"
    " java.util.function java.util.stream javafx.util"
)
_JAVA_UTIL = re.compile(
    r"\b(Queue|Deque|Stack|LinkedList|PriorityQueue|Tree(Map|Set)|BitSet|Arrays|Collections)\b"
    r"|\.(poll|offer|peek|push|pop)(First|Last)?\("
)
_CSHARP_NAMESPACES = ("", ".Collections", ".Collections.Generic", ".Linq", ".Numerics", ".Text")
_SCRIPT_HOOK = (
    ';globalThis.judgeFound = typeof updateBoard !== "undefined" ? updateBoard'
    ' : typeof Solution !== "undefined" ? Solution : null;'
)


def python(text: str, helpers: Mapping[str, bytes]) -> dict[str, str]:
    # Unlike textwrap.dedent, this goes by the first statement and ignores comments.
    first = re.search(r"^([ \t]*)[^\s#]", text, re.MULTILINE)
    lines = [line.removeprefix(first[1] if first else "") for line in text.split("\n")]
    text = "\n".join(lines)
    try:
        with _WARNINGS, warnings.catch_warnings(action="ignore"):
            compile(text, "<solution>", "exec", dont_inherit=True)
    except SyntaxError as error:
        line = dict(enumerate(lines, start=1)).get(error.lineno or 0, "")
        old = _PYTHON_2_SYNTAX.search(re.sub(r"#.*|(?<=\")[^\"]*\"|(?<=')[^']*'", "", line[:1000]))
        error.msg = f"{PYTHON_2}: {error.msg}" if old else f"syntax error: {error.msg}"
        raise
    except (RecursionError, MemoryError):
        raise InputError("nested too deeply for Python to compile") from None
    return {"solution.py": text}


def c(text: str, helpers: Mapping[str, bytes]) -> dict[str, str]:
    return {"solution.c": _without_absent_headers(text, helpers)}


def cpp(text: str, helpers: Mapping[str, bytes]) -> dict[str, str]:
    text = _without_absent_headers(text, helpers)
    # A class Solution counts even without the method, which it may inherit.
    found = r"(?<![.:])(?<!->)\bupdateBoard\s*\(|\b(?:class|struct)\s+(Solution)\b(?!\s*;)"
    home = _judged(_homes(text, found, _CPP_BLOCK))
    # Its class may be declared in a header, and only its method defined here.
    signs = r"\b(class|struct)\s+{0}\b|\b{0}::updateBoard\b"
    is_class = home and re.search(signs.format(home[-1]), code_of(text))
    call = f"judge_method<{'::'.join(home)}>" if is_class else "::".join([*home, "updateBoard"])
    hook = f"JudgeBoard judge_call(JudgeBoard &b_, JudgeClick &c_) {{ return {call}(b_, c_); }}"
    return {"solution.cpp": f"{text}\n\n{hook}\n"}


def _without_absent_headers(text: str, helpers: Mapping[str, bytes]) -> str:
    at_hand = {path.rpartition("/")[2] for path in helpers}
    return _PROJECT_HEADER.sub(lambda found: found[0] if found["name"] in at_hand else "", text)


def java(text: str, helpers: Mapping[str, bytes]) -> dict[str, str]:
    return {"solution.java": java_helper(_in_a_class(text, "updateBoard", "import"))}


def java_helper(text: str) -> str:
    """Adds one line at the top, as Java takes imports nowhere else."""
    text = _blanked(text, r"^[ \t]*package\s+[\w.]+\s*;")
    # The project's other files are either not at hand, or now in the same package.
    text = _blanked(text, r"^[ \t]*import\s+(?!\s|(static\s+)?java(x|fx)?\.)[\w.* ]+;")
    # A public class would have to be in a file of its name.
    kind = r"(?:(?:final|abstract)\s+)?(?:class|interface|enum|record)\s+\w"
    text = _blanked(text, rf"\bpublic(?=\s+{kind})")
    imports = " ".join(f"import {package}.*;" for package in _JAVA_PACKAGES.split())
    return f"{imports}\n{text}"


def csharp(text: str, helpers: Mapping[str, bytes]) -> dict[str, str]:
    text = _blanked(text, r"^[ \t]*using\s+(NUnit|Xunit|Microsoft\.VisualStudio)[\w.]*;")
    return {"solution.cs": csharp_helper(_in_a_class(text, "UpdateBoard", "using"))}


def csharp_helper(text: str) -> str:
    usings = " ".join(f"using System{name};" for name in _CSHARP_NAMESPACES)
    return f"{usings}\n{text}"


def _in_a_class(text: str, method: str, importer: str) -> str:
    """Wraps a class's body that was pasted without its first line."""
    if () not in _homes(text, rf"\b{method}\s*\(", "(.+)"):
        return text
    heads = re.finditer(rf"\b(?:{importer}|package)\s[\w.* ]{{1,200}};", code_of(text))
    start = max((found.end() for found in heads), default=0)
    return f"{text[:start]}class Solution {{{text[start:]}\n}}"


def kotlin(text: str, helpers: Mapping[str, bytes]) -> dict[str, str]:
    """Adds one line of imports, after the package line if there is one."""
    code = code_of(text)
    # Kotlin has an ArrayDeque of its own, which Java's would hide.
    imports = "import kotlin.math.*" + "; import java.util.*" * bool(_JAVA_UTIL.search(code))
    heads = list(re.finditer(r"^[ \t]*(package\s|@file:).*\n", code, re.MULTILINE))
    start = heads[-1].end() if heads else 0
    return {"solution.kt": f"{text[:start]}{imports}\n{text[start:]}"}


def javascript(text: str, helpers: Mapping[str, bytes]) -> dict[str, str]:
    module = re.search(r"(^|[;}])[ \t]*(export[\s{]|import[\s{*])", code_of(text), re.MULTILINE)
    # A helper is taken to be of the same kind as the solution.
    kind = "module" if module else "commonjs"
    name = "solution.mjs" if module else "solution.js"
    return {name: f"{text}\n{_SCRIPT_HOOK}\n", "package.json": f'{{"type": "{kind}"}}'}


def typescript(text: str, helpers: Mapping[str, bytes]) -> dict[str, str]:
    # As a module, its names cannot clash with the global ones.
    return {
        "solution.ts": f"{text}\n{_SCRIPT_HOOK}\nexport {{}};\n",
        "package.json": '{"type": "commonjs"}',
    }


def go(text: str, helpers: Mapping[str, bytes]) -> dict[str, str]:
    text = _go_body(text)
    code = code_of(text)
    head, tail = ["package main", 'import judgeDriver "judge/driver"'], []
    strings = set(_COMMENT_OR_STRING.findall(text))
    for path, member in _GO_PACKAGES.items():
        name = path.rpartition("/")[2]
        own = any(map(re.compile(rf'"(\S*/)?{name}(/v\d)?"').fullmatch, strings))
        own = own or bool(re.search(rf"^(var|type|func) {name}\b", code, re.MULTILINE))
        if not own and re.search(rf"(?<![\w.]){name}\.[A-Z]", code):
            head.append(f'import "{path}"')
            tail.append(f"var _ = {name}.{member}")
    others = (data for name, data in helpers.items() if re.search(r"(?<!_test)\.go$", name))
    package = "\n".join([code, *(data.decode("latin-1") for data in others)])
    for name, sign in ("min", "<"), ("max", ">"):
        if f"{name}(" in package and not re.search(rf"\b(func|var)\s+{name}\b", package):
            tail.append(_GO_EXTREME.replace("NAME", name).replace("SIGN", sign))
    name = "updateBoard" if re.search(r"\bupdateBoard\b", code) else "UpdateBoard"
    tail.append(f"func main() {{ judgeDriver.Serve({name}) }}")
    return {"solution.go": "\n".join([*head, "//line solution.go:1:1", text, *tail, ""])}


def go_helper(text: str) -> str:
    return f"package main;{_go_body(text)}"


def _go_body(text: str) -> str:
    text = _blanked(text, r"^[ \t]*package\s+\w+;?")
    text = re.sub(r"(?m)^//(go:build| \+build)\b.*", "", text)
    return _blanked(text, r"(?<=\bfunc )main(?=\s*\()", "_")


def rust(text: str, helpers: Mapping[str, bytes]) -> dict[str, str]:
    text = _blanked(text, r"^use\s+(crate|super)(::\w+)+::Solution\s*;")
    home = _judged(_homes(text, r"\bfn\s+update_board\b", _RUST_BLOCK))
    hook = (
        "use crate::prelude::*;\n"
        "pub fn judge_call(board: Vec<Vec<char>>, click: Vec<i32>) -> Vec<Vec<char>> {\n"
        f"    {'::'.join([*home, 'update_board'])}(board, click)\n"
        "}"
    )
    return {"solution.rs": f"{text}\n{hook}\n"}


def _homes(text: str, pattern: str, block: str) -> Iterator[tuple[str, ...]]:
    """The home of each match: the names of the blocks round it, then the match's own group.

    A match is left out if a block round it does not fit `block`, as a function's body does not.
    """
    code, start = code_of(text), 0
    around: list[str | None] = []
    for found in re.finditer(rf"[{{}};]|{pattern}", code):
        if found[0] == "{":
            named = re.fullmatch(block, " ".join(code[start : found.start()].split())[-200:])
            around.append(named[1] if named else None)
        elif found[0] == "}":
            del around[-1:]
        elif found[0] != ";":
            if len(around) < _DEEPEST_HOME and None not in around:
                yield tuple(filter(None, [*around, *found.groups()]))
            continue
        start = found.end()


def _judged(homes: Iterator[tuple[str, ...]]) -> tuple[str, ...]:
    """The home that is named Solution, or the only one. To pick among equals could hide a fault."""
    every = list(dict.fromkeys(homes)) or [("Solution",)]
    best = [home for home in every if home[-1:] == ("Solution",)] or every
    if len(best) > 1:
        first, second = ("::".join(home) or "the top level" for home in best[:2])
        raise InputError(f"{first} and {second} each hold a solution; name just one Solution")
    return best[0]


def code_of(text: str) -> str:
    """The text with spaces in place of its comments and strings, in a language like C."""
    return _COMMENT_OR_STRING.sub(lambda found: re.sub(".", " ", found[0]), text)


def _blanked(text: str, pattern: str, stand_in: str = "") -> str:
    """The text with `stand_in` and spaces wherever its code has the pattern."""
    letters = list(text)
    for found in re.finditer(pattern, code_of(text), re.MULTILINE):
        letters[found.start() : found.end()] = (
            stand_in + re.sub(".", " ", found[0])[len(stand_in) :]
        )
    return "".join(letters)
