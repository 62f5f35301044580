"""Finds each language's tools on PATH, and the files that they need to read.

What is on PATH is often a version manager's stand-in, which cannot work in confinement. So a tool
is asked where it really is, before any solution's file is at hand, and is then run from there.
"""

import os
import re
import shutil
import site
import subprocess
import sys
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from sweepcore.errors import InputError
from sweepcore.judge._sandbox import installation, limit_hint, workspace

# Or a JVM writes in the system's code page. The first is for Java 17 and earlier.
JVM_UTF8 = ("-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8", "-Dstderr.encoding=UTF-8")

_ANSWER_SECONDS = 120
_CPP_STANDARDS = ("2d", "2c", "2b", "2a", "1z")  # newest first, by names that every version keeps
# Some versions of addr2line name the wrong file with DWARF 5.
_SANITIZERS = "-O1 -gdwarf-4 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all"
# The site reports no leaks. A small quarantine keeps freed memory from counting against a solution.
_SANITIZER_OPTIONS = (
    "detect_leaks=0:quarantine_size_mb=32:handle_abort=1:handle_sigill=1:print_stacktrace=1"
    ":print_legend=0:detect_stack_use_after_return=1"
    ":max_uar_stack_size_log=25"  # calls slow down greatly once that stack is full
)
_BOUNDS_ONLY = "-O2 -fsanitize=bounds,return -fsanitize-undefined-trap-on-error"
# It leaves at once, before the search for leaks, which some systems forbid.
_EMPTY_PROGRAM = "#include <stdlib.h>\nint main(void) { _Exit(0); }\n"
_NO_SANITIZER = (
    "AddressSanitizer, which LeetCode uses, does not work here.\n"
    "A step outside allocated memory can pass here and fail there.\n"
    "It needs the compiler's libasan, and no ulimit -v."
)


class Toolchain(NamedTuple):
    words: Mapping[str, Sequence[str | Path]]  # what each {name} in a language's commands becomes
    readable: Sequence[Path] = ()
    environment: Mapping[str, str] = {}
    cache: Sequence[Path] = ()  # folders that the compiler, and not the solution, may write to
    timed: Sequence[str] = ()  # what {checks} becomes for a race
    warning: str = ""  # what a pass cannot promise with these tools


class MissingToolError(Exception):
    """Its argument is the name of a program that is not on PATH."""


def python() -> Toolchain:
    readable, environment = installation(sys.executable), {}
    for prefix in sys.prefix, sys.base_prefix:
        readable += installation(Path(prefix, "bin", "python3"))
    if site.ENABLE_USER_SITE:
        readable.append(Path(site.getusersitepackages()))
        environment["PYTHONUSERBASE"] = site.getuserbase()
    return Toolchain({"python": [sys.executable]}, readable, environment)


def c() -> Toolchain:
    return _c_family(_find("gcc", "clang", "cc"), "c")


def cpp() -> Toolchain:
    return _c_family(_find("g++", "clang++", "c++"), "c++")


@cache
def _c_family(compiler: str, language: str) -> Toolchain:
    with workspace() as folder:
        (folder / "empty").write_text(_EMPTY_PROGRAM)

        def takes(*flags: str) -> bool:
            return not _run(compiler, *flags, "-x", language, "empty", folder=folder).returncode

        standards = (f"-std=gnu++{name}" for name in _CPP_STANDARDS)
        newest = (flag for flag in standards if takes(flag, "-fsyntax-only"))
        standard = "-std=gnu11" if language == "c" else next(newest, "-std=gnu++17")
        # At a fixed address, a program cannot land on the memory that the sanitizer reserves.
        checks = _SANITIZERS.split() + ["-no-pie"] * (sys.platform == "linux")
        sanitized = takes(*checks, "-o", "empty.exe") and not (
            _run(str(folder / "empty.exe"), folder=folder).returncode
        )
    checks = [*(checks if sanitized else _BOUNDS_ONLY.split()), "-D_GLIBCXX_ASSERTIONS"]
    words = {"cc": [compiler, standard], "checks": checks}
    readable = installation(compiler)
    options = _SANITIZER_OPTIONS
    # Most crashes are only counted, so lines are looked up afterwards, for the one that is shown.
    if symbolizer := shutil.which("addr2line"):
        words["symbolizer"], options = [symbolizer], f"{options}:symbolize=0"
        readable += installation(symbolizer)
    environment = {"ASAN_OPTIONS": options, "UBSAN_OPTIONS": options, "CCACHE_DISABLE": "1"}
    warning = "" if sanitized else _NO_SANITIZER
    return Toolchain(words, readable, environment, timed=["-O2"], warning=warning)


def java() -> Toolchain:
    javac = _find("javac")
    home = Path(javac).resolve().parents[1]
    if not (home / "release").exists():
        options = (f"-J{option}" for option in (*JVM_UTF8, "-XshowSettings:properties"))
        settings = _ask(javac, *options, "-version")
        home = Path("".join(re.findall(r"java\.home = (.*?)(?:.jre)?$", settings, re.MULTILINE)))
    words = {name: [_find(name, folder=home / "bin")] for name in ("java", "javac")}
    readable = [home / name for name in ("conf", "jre", "release")]
    return Toolchain(words, [*readable, *installation(words["java"][0])], {"JAVA_HOME": str(home)})


def kotlin() -> Toolchain:
    prefix, jdk = Path(_find("kotlinc")).resolve().parents[1], java()
    # JetBrains' own layout, then Homebrew's, conda-forge's and a snap's.
    homes = [prefix, prefix / "libexec", prefix / "libexec/kotlin", Path("/snap/kotlin/current")]
    homes += map(Path, filter(None, [os.environ.get("KOTLIN_HOME")]))
    for home in homes:
        if (library := home / "lib/kotlin-stdlib.jar").exists():
            kotlinc = _find("kotlinc", folder=home / "bin")
            return jdk._replace(
                words={**jdk.words, "kotlinc": [kotlinc], "library": [library]},
                readable=[*jdk.readable, *installation(kotlinc), home / "build.txt"],
            )
    raise InputError(f"Kotlin's library is not in {prefix}; set KOTLIN_HOME to its folder")


def csharp() -> Toolchain:
    dotnet = shutil.which("dotnet")
    # A runtime alone lists no SDK, and cannot compile.
    sdks = re.findall(r"^(\d+)(\S*) \[(.*)\]", _ask(dotnet, "--list-sdks"), re.M) if dotnet else []
    if not sdks:
        if not shutil.which("mcs"):
            raise MissingToolError("dotnet")
        mcs, mono = _find("mcs"), _find("mono")
        words = {"csc": [mcs, "-debug", "-r:System.Numerics"], "clr": [mono, "--debug"]}
        readable = [*installation(mcs), *installation(mono)]
        return Toolchain({**words, "checks": []}, readable, timed=["-optimize"])
    major, rest, folder = sdks[-1]
    root, roslyn = Path(folder).parent, Path(folder, major + rest, "Roslyn", "bincore")
    host = _find("dotnet", folder=root)
    packs = sorted(root.glob(f"packs/Microsoft.NETCore.App.Ref/{major}.*/ref/*"))[-1:]
    references = [f"-r:{library}" for pack in packs for library in sorted(pack.glob("*.dll"))]
    # The compiler is run directly: `dotnet build` takes seconds longer, and wants a network.
    csc = [host, str(roslyn / "csc.dll"), "-nologo", "-noconfig", "-debug:embedded", *references]
    clr = [host, "exec", "--runtimeconfig", str(roslyn / "csc.runtimeconfig.json")]
    readable = [Path(host), *(root / name for name in ("host", "packs", "sdk", "shared"))]
    # Optimized code loses the lines of a stack trace.
    return Toolchain({"csc": csc, "clr": clr, "checks": []}, readable, timed=["-optimize"])


def javascript() -> Toolchain:
    node = _ask(_find("node", "nodejs"), "-p", "process.execPath")
    # Node will not start if it finds settings for OpenSSL and may not read them.
    return Toolchain({"node": [node]}, installation(node), {"OPENSSL_CONF": os.devnull})


def typescript() -> Toolchain:
    tools, tsc = javascript(), _find("tsc")
    (node,) = tools.words["node"]
    packages = [folder for folder in Path(tsc).resolve().parents if folder.name == "node_modules"]
    path = os.pathsep.join([os.path.dirname(node), os.environ.get("PATH", os.defpath)])
    readable = [*tools.readable, *installation(tsc), *packages]
    # Conda's tsc is a script that finds the real one by this variable.
    environment = {**tools.environment, "PATH": path, "CONDA_PREFIX": str(Path(tsc).parents[1])}
    return Toolchain({"node": [node], "tsc": [tsc]}, readable, environment)


def go() -> Toolchain:
    root, _, builds = _ask(_find("go"), "env", "GOROOT", "GOCACHE").partition("\n")
    parts = [Path(root, name) for name in ("src", "pkg", "go.env", "VERSION")]
    program = _find("go", folder=Path(root, "bin"))
    tools = Toolchain({"go": [program]}, [*parts, *installation(program)], {"GOROOT": root})
    if not os.path.isdir(builds):
        return tools
    # With no lasting cache, Go would compile its standard library again for each solution.
    (own := Path(builds, "sweepcore").resolve()).mkdir(exist_ok=True)
    return tools._replace(environment={"GOROOT": root, "GOCACHE": str(own)}, cache=[own])


def rust() -> Toolchain:
    rustc = _find("rustc", folder=Path(_ask(_find("rustc"), "--print", "sysroot"), "bin"))
    linker = shutil.which("cc") or rustc
    return Toolchain({"rustc": [rustc]}, [*installation(rustc), *installation(linker)])


def _find(*names: str, folder: Path | None = None) -> str:
    for name in names:
        if path := (folder and shutil.which(name, path=folder)) or shutil.which(name):
            return os.path.abspath(path)
    raise MissingToolError(names[0])


@cache
def _ask(*command: str) -> str:
    with workspace() as folder:  # a version manager would obey files in the user's working folder
        answer = _run(*command, folder=folder)
    if answer.returncode:
        raise could_not_run(command[0], answer.stdout + answer.stderr)
    return (answer.stdout if "-version" not in command else answer.stderr).strip()


def _run(*command: str, folder: Path) -> subprocess.CompletedProcess[str]:
    try:
        return subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            cwd=folder,
            encoding=sys.getfilesystemencoding(),  # they answer with paths, in UTF-8 on Windows too
            errors="replace",
            timeout=_ANSWER_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise could_not_run(command[0], f"no answer in {_ANSWER_SECONDS} s") from None


def could_not_run(tool: str, output: str, hint: str = "") -> InputError:
    said = " ".join(output.split())[:200] or "with no message"
    return InputError(f"the judge could not run {Path(tool).name} ({said}){limit_hint() or hint}")
