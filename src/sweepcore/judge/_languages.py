"""The table of languages. With the drivers and the pastes, it is all that the judge knows of any.

To add a language, write a driver in drivers/ that speaks the protocol at the top of _runner.py,
and add an entry here and a function in each of _pastes.py and _toolchains.py.

In a command, {folder} is where the driver and the solution were put, {file} is the solution's name
there, {scratch} holds the whole submission, {helpers} are the student's other sources, {flags} is
nothing or `own_headers`, and {program} is the executable. The toolchain gives the other names.
"""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from sweepcore.errors import InputError, brief
from sweepcore.judge import _pastes, _symptoms, _toolchains

_NEVER = r"(?!)"


class Language(NamedTuple):
    name: str  # as --language takes it
    title: str
    suffixes: tuple[str, ...]
    signature: str
    driver: str  # its folder in drivers/
    paste: Callable[[str, Mapping[str, bytes]], dict[str, str]]
    toolchain: Callable[[], _toolchains.Toolchain]
    run: str
    build: tuple[str, ...] = ()
    harmless: str = _NEVER  # a pattern for all the output of a build that fails and still works
    driver_folder: str = "."  # where the driver goes, if its files have names that students use
    join: Callable[[str], str] | None = None  # readies a helper that is compiled with the solution
    install: str = ""  # what a user who lacks a tool should get
    environment: Mapping[str, str] = {}
    own_headers: str = ""  # a flag for a second build, of a file that clashes with our headers
    added_lines: int = 0  # how far the paste moved the user's lines down
    reloads: bool = False  # whether `load` forgets the solution's state without a new process
    caps_heap: bool = False  # whether the runtime itself holds the solution to the memory limit
    # Patterns, for what a driver reports and for what a runtime prints as it dies:
    last_words: str = _NEVER  # where the runtime's text starts; a group in it names the cause
    causes: Mapping[str, str] = {}  # causes of death, and what the solution is said to have done
    out_of_memory: str = _NEVER
    unsupported: Mapping[str, str] = {}  # faults that show what the judge lacks, and what to say
    trap_note: str = ""  # what it means when a check that the compiler added stops the program
    shallow_note: str = ""  # the warning for a solution that fails with the runtime's usual stack


_JVM_OPTIONS = (  # for a compiler
    *("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xmx512m"),
    "-XX:-PrintWarnings",  # the JVM's own, which would crowd out the compiler's message
    *_toolchains.JVM_UTF8,
)
_JAVAC = (
    f"{{javac}} -J{' -J'.join(_JVM_OPTIONS)} -encoding UTF-8 -proc:none -nowarn -cp judge-classes"
    " -d judge-classes judge-driver/Driver.java"
)
_JAVA = (
    "{java} -Xmx512m -XX:+UseSerialGC -XX:-UsePerfData -XX:-OmitStackTraceInFastThrow"
    " -Djava.io.tmpdir={folder} -cp judge-classes sweepcore.Driver judge-classes"
)

_TABLE = (
    Language(
        name="python",
        title="Python",
        suffixes=(".py",),
        signature="class Solution with a method updateBoard(self, board, click)",
        driver="python",
        paste=_pastes.python,
        toolchain=_toolchains.python,
        run="{python} -P -X utf8 judge-driver/driver.py {scratch} {file}",
        driver_folder="judge-driver",
        # One order of sets on every run, and no memory spent on NumPy's threads.
        environment={"PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1"},
        reloads=True,
        last_words=r"(?:Fatal Python error|Windows fatal exception|(?:Current t|T)hread 0x\w+)",
        out_of_memory="MemoryError|can't start new thread",
        unsupported={
            _symptoms.PYTHON_2_FAULTS: _pastes.PYTHON_2,
            _symptoms.PYTHON_LIBRARY: _symptoms.NO_LIBRARY,
        },
        shallow_note=(
            "overflows Python's default recursion limit (1000).\n"
            "LeetCode raises the limit. Elsewhere, flood with a stack or a queue."
        ),
    ),
    Language(
        name="java",
        title="Java",
        suffixes=(".java",),
        signature="class Solution with char[][] updateBoard(char[][] board, int[] click)",
        driver="java",
        paste=_pastes.java,
        toolchain=_toolchains.java,
        build=(_JAVAC + " judge-driver/Pair.java {file} {helpers}",),
        run=_JAVA,
        driver_folder="judge-driver",
        join=_pastes.java_helper,
        install="a JDK, such as Debian's default-jdk-headless or conda-forge's openjdk",
        added_lines=1,
        reloads=True,
        caps_heap=True,
        last_words=_symptoms.JAVA_LAST_WORDS,
        out_of_memory="OutOfMemoryError",
    ),
    Language(
        name="cpp",
        title="C++",
        suffixes=(".cpp", ".cc", ".cxx", ".c++"),
        signature=(
            "class Solution with vector<vector<char>>"
            " updateBoard(vector<vector<char>>& board, vector<int>& click)"
        ),
        driver="c",
        paste=_pastes.cpp,
        toolchain=_toolchains.cpp,
        build=(
            "{cc} {checks} {flags} -w -pthread -x c++ driver.cpp serve.c {helpers} -o {program}",
        ),
        run="{program}",
        join=str,
        install="GCC or Clang, such as Debian's g++ or conda-forge's gxx",
        own_headers="-DJUDGE_OWN_HEADERS",
        last_words=_symptoms.C_LAST_WORDS,
        causes=_symptoms.C_CAUSES,
        out_of_memory=_symptoms.C_OUT_OF_MEMORY,
        trap_note="an index outside an array, or a function that ends with no return",
    ),
    Language(
        name="c",
        title="C",
        suffixes=(".c",),
        signature=(
            "char** updateBoard(char** board, int boardSize, int* boardColSize, int* click,"
            " int clickSize, int* returnSize, int** returnColumnSizes)"
        ),
        driver="c",
        paste=_pastes.c,
        toolchain=_toolchains.c,
        build=(
            "{cc} {checks} {flags} -fgnu89-inline -w -pthread driver.c serve.c {helpers}"
            " -o {program} -lm",
        ),
        run="{program}",
        join=str,
        install="GCC or Clang, such as Debian's or conda-forge's gcc",
        own_headers="-DJUDGE_OWN_HEADERS",
        last_words=_symptoms.C_LAST_WORDS,
        causes=_symptoms.C_CAUSES,
        out_of_memory=_symptoms.C_OUT_OF_MEMORY,
        trap_note="an index outside an array",
    ),
    Language(
        name="csharp",
        title="C#",
        suffixes=(".cs",),
        signature="class Solution with char[][] UpdateBoard(char[][] board, int[] click)",
        driver="csharp",
        paste=_pastes.csharp,
        toolchain=_toolchains.csharp,
        build=(
            "{csc} -warn:0 {checks} -unsafe -langversion:latest -codepage:65001 -utf8output"
            " -main:Sweepcore.Driver -out:{program} judge-driver/Driver.cs {file} {helpers}",
        ),
        run="{clr} {program}",
        driver_folder="judge-driver",
        join=_pastes.csharp_helper,
        install="the .NET SDK, such as conda-forge's dotnet-sdk, or Debian's mono-mcs",
        environment={
            "DOTNET_EnableDiagnostics": "0",
            "DOTNET_EnableWriteXorExecute": "0",  # it would need a file larger than the limit
            "DOTNET_GCHeapHardLimit": "20000000",  # 512 MiB
            "DOTNET_gcServer": "0",
            "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": "1",
            "MONO_DEBUG": "no-gdb-backtrace",
        },
        added_lines=1,
        caps_heap=True,
        last_words=r"(Stack overflow|Out of memory)|Full thread dump",
        out_of_memory="OutOfMemoryException|Out of memory",
    ),
    Language(
        name="kotlin",
        title="Kotlin",
        suffixes=(".kt",),
        signature=(
            "class Solution with"
            " fun updateBoard(board: Array<CharArray>, click: IntArray): Array<CharArray>"
        ),
        driver="java",
        paste=_pastes.kotlin,
        toolchain=_toolchains.kotlin,
        build=("{kotlinc} -nowarn -d judge-classes {file} {helpers}", _JAVAC),
        run=_JAVA + " {library}",
        driver_folder="judge-driver",
        join=str,
        install="Kotlin and a JDK, such as conda-forge's kotlin",
        # On Windows kotlinc is a batch file, which would split an argument at its "=".
        environment={"JAVA_OPTS": " ".join([*_JVM_OPTIONS, "-Djava.io.tmpdir=."])},
        added_lines=1,
        reloads=True,
        caps_heap=True,
        last_words=_symptoms.JAVA_LAST_WORDS,
        out_of_memory="OutOfMemoryError",
    ),
    Language(
        name="javascript",
        title="JavaScript",
        suffixes=(".js", ".mjs", ".cjs"),
        signature="function updateBoard(board, click)",
        driver="node",
        paste=_pastes.javascript,
        toolchain=_toolchains.javascript,
        build=("{node} --check {file}",),
        run="{node} driver.cjs {file}",
        install="Node.js, such as Debian's or conda-forge's nodejs",
        reloads=True,
        caps_heap=True,
        out_of_memory=_symptoms.NODE_OUT_OF_MEMORY,
        unsupported={_symptoms.NODE_LIBRARY: _symptoms.NO_LIBRARY},
    ),
    Language(
        name="typescript",
        title="TypeScript",
        suffixes=(".ts", ".mts", ".cts"),
        signature="function updateBoard(board: string[][], click: number[]): string[][]",
        driver="node",
        paste=_pastes.typescript,
        toolchain=_toolchains.typescript,
        # With no library, tsc says that it lacks the global types, checks none, and still emits.
        build=("{tsc} --project . --pretty false",),
        harmless=r"(error TS2318: .*\s*)+",
        run="{node} --enable-source-maps driver.cjs solution.js",
        install="Node.js and TypeScript, such as Debian's node-typescript or npm's typescript",
        reloads=True,
        caps_heap=True,
        out_of_memory=_symptoms.NODE_OUT_OF_MEMORY,
        unsupported={_symptoms.NODE_LIBRARY: _symptoms.NO_LIBRARY},
    ),
    Language(
        name="go",
        title="Go",
        suffixes=(".go",),
        signature="func updateBoard(board [][]byte, click []int) [][]byte",
        driver="go",
        paste=_pastes.go,
        toolchain=_toolchains.go,
        build=("{go} mod init judge", "{go} build -o {program} {file} {helpers}"),
        run="{program}",
        harmless=r"go: .* already exists\s*",  # on a second build, without the helpers
        join=_pastes.go_helper,
        install="Go 1.18 or later, such as Debian's golang-go or conda-forge's go",
        # No downloads, no user's workspace, and a collector that works harder near the limit.
        environment={
            "GO111MODULE": "on",
            "GOPROXY": "off",
            "GOTOOLCHAIN": "local",
            "GOWORK": "off",
            "CGO_ENABLED": "0",
            "GOMEMLIMIT": "450MiB",
            "GOMAXPROCS": "4",
        },
        last_words=r"SIGQUIT: quit|(?:runtime|fatal error|panic): (.*)",
        out_of_memory="out of memory",
    ),
    Language(
        name="rust",
        title="Rust",
        suffixes=(".rs",),
        signature=(
            "impl Solution with pub fn"
            " update_board(board: Vec<Vec<char>>, click: Vec<i32>) -> Vec<Vec<char>>"
        ),
        driver="rust",
        paste=_pastes.rust,
        toolchain=_toolchains.rust,
        build=("{rustc} --edition 2021 -O -A warnings driver.rs -o {program}",),
        run="{program}",
        install="Rust, such as Debian's rustc or conda-forge's rust",
        last_words=r"thread '.* has (overflowed its stack)|(memory allocation of .* failed)",
        out_of_memory="memory allocation of",
    ),
)

LANGUAGES = {language.name: language for language in _TABLE}
BY_SUFFIX = {suffix: language for language in _TABLE for suffix in language.suffixes}
DEFAULT = LANGUAGES["python"]
RECORDS_WRITES = DEFAULT  # Only its driver can report each write to the board.

_HEADERS = (".h", ".hh", ".hpp", ".hxx")

# The site's other languages.
UNSUPPORTED = {
    ".swift": "Swift",
    ".rb": "Ruby",
    ".scala": "Scala",
    ".php": "PHP",
    ".dart": "Dart",
    ".rkt": "Racket",
    ".erl": "Erlang",
    ".ex": "Elixir",
    ".exs": "Elixir",
    ".cj": "Cangjie",
}


def of(suffix: str) -> Language:
    if title := UNSUPPORTED.get(suffix):
        raise InputError(_unsupported(title))
    return LANGUAGES["cpp"] if suffix in _HEADERS else BY_SUFFIX.get(suffix, DEFAULT)


def language_named(name: str) -> Language:
    """The language of that name, title or suffix, in any case."""
    word = name.lower()
    for language in _TABLE:
        if word in (language.name, language.title.lower()) or f".{word}" in language.suffixes:
            return language
    for suffix, title in UNSUPPORTED.items():
        if word in (suffix[1:], title.lower()):
            raise InputError(_unsupported(title))
    raise InputError(f"{brief(name)} is none of {', '.join(LANGUAGES)}")


def _unsupported(title: str) -> str:
    known = ", ".join(language.title for language in _TABLE)
    return f"{title} is unsupported; the judge runs {known}"
