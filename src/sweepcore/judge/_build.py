"""Puts a solution and its helper files beside its driver in a scratch folder, and compiles them."""

import os
import re
import shutil
import sys
import threading
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from sweepcore.errors import InputError
from sweepcore.judge._sandbox import Access, Child, Scratch
from sweepcore.judge._source import NOTEBOOK, Source, siblings
from sweepcore.judge._toolchains import MissingToolError, Toolchain, could_not_run

_DRIVERS = Path(__file__).with_name("drivers")
_PROGRAM = "program.exe"  # Windows and C# need the suffix, and nothing else minds it
_COMPILE_SECONDS = 120
_MAX_MESSAGE_LINES = 30
_MAX_FRAMES = 30

# A line of the solution, as compilers and stack traces name one.
_PLACE = re.compile(r'\bsolution\.\w+(?:\?\d+)?(:line |:|\(|", line )(\d{1,9})')
_ABOUT_THE_CODE = re.compile(
    r"\b(solution|[dD]river)\.\w+|[:(]\d+[:,)].*error|\.go:\d|(?i:undefined|duplicate|multiple def)"
)
_NAMES_A_SOLUTION = re.compile("update_?board|export", re.IGNORECASE)
_DRIVER_NOISE = re.compile(
    r"In file included from driver\.|# command-line-arg|\s+at .*node:|Node\.js v"
)


class Program(NamedTuple):
    source: Source
    scratch: Scratch
    tools: Toolchain
    command: Sequence[str] = ()

    @property
    def trust_hint(self) -> str:
        """The end of a message on a tool that would not start."""
        return "; --trust runs it unconfined" if self.scratch.confinement.method else ""


class CompileError(InputError):
    def __init__(self, source: Source, message: list[str]) -> None:
        super().__init__(f"{source.name}: does not compile as {source.language.title}")
        self.message = message  # the compiler's lines, with the user's file name and line numbers


def build(
    source: Source, scratch: Scratch, cancelled: threading.Event, *, timed: bool = False
) -> Program:
    """Raises ValueError if a tool is missing or the solution does not compile.

    A `timed` build leaves out the checks that would slow the program.
    """
    language = source.language
    try:
        tools = language.toolchain()
        if timed:
            tools = tools._replace(words={**tools.words, "checks": tools.timed})
        return _build(Program(source, scratch, tools), cancelled)
    except MissingToolError as error:
        raise InputError(
            f"{source.name}: {language.title} needs {error}, which is not on PATH;"
            f" install {language.install}"
        ) from None
    except SyntaxError as error:
        reason = f"{source.name}, line {error.lineno}: {error.msg}"
        if Path(source.name).suffix.lower() not in (*language.suffixes, NOTEBOOK):
            if not _NAMES_A_SOLUTION.search(source.text):  # notes, or a report
                reason = f"{source.name}: no solution here"
            reason += f" (it was read as {language.title}; --language names another)"
        raise InputError(reason) from None
    except CompileError:
        raise
    except InputError as error:
        raise InputError(f"{source.name}: {error}") from None


def _build(program: Program, cancelled: threading.Event) -> Program:
    source, scratch, language = program.source, program.scratch, program.source.language
    if language.build and not _NAMES_A_SOLUTION.search(source.text):
        raise InputError(f"no solution here; define {language.signature}")
    folder = scratch.working_folder = scratch.folder / source.home
    for name, data in source.helpers.items():
        _write(scratch.folder / name, data)
    # Not copytree, which would bring along the permissions of a read-only installation.
    driver = _DRIVERS / language.driver
    for file in filter(Path.is_file, driver.rglob("*.*")):
        _write(folder / language.driver_folder / file.relative_to(driver), file.read_bytes())

    # Helper files may need more than is at hand, and the solution may do without them.
    attempts = [source, source._replace(helpers={})] if source.helpers else [source]
    # A file that includes its own headers may define a name that one of the judge's headers has.
    may_clash = language.own_headers and "#include" in source.text
    outputs: list[str] = []
    tried = []
    for attempt in attempts:
        files = language.paste(attempt.text, attempt.helpers)
        for name, text in files.items():
            _write(folder / name, text.encode())
        places = {"file": [next(iter(files))], "helpers": _join(attempt, scratch)}
        if (files, places) in tried:
            continue
        tried.append((files, places))
        for flags in [[], [language.own_headers]] if may_clash else [[]]:
            words = {**program.tools.words, **places, "flags": flags}
            built = program._replace(tools=program.tools._replace(words=words))
            if (output := _compile(built, cancelled)) is None:
                if sys.platform != "win32" and (folder / _PROGRAM).is_file():
                    (folder / _PROGRAM).chmod(0o700)  # a confined linker cannot
                return built._replace(command=_command(built, language.run))
            outputs.append(output)
    raise CompileError(source, _message(source, outputs[0], folder))


def _write(path: Path, data: bytes) -> None:
    if path.is_dir():  # a student's folder has the name of one of the judge's files
        shutil.rmtree(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)


def _join(source: Source, scratch: Scratch) -> list[str]:
    """Writes the helpers that are compiled with the solution, and returns their names."""
    names = []
    if join := source.language.join:
        for number, (name, text) in enumerate(siblings(source).items()):
            path, joined = scratch.folder / name, join(text)
            # It has left its package for the solution's, or one of the judge's files has its name.
            if joined != text or path.read_bytes() != source.helpers[name]:
                path = scratch.working_folder / f"helper{number}.{path.name}"
            _write(path, joined.encode())
            relative = os.path.relpath(path, scratch.working_folder)
            # A compiler would take some names for options, or for files of options.
            names.append(f"./{relative}" if relative.startswith(("-", "@")) else relative)
    return names


def _command(program: Program, template: str) -> list[str]:
    folder, words = program.scratch.working_folder, program.tools.words
    paths = {"folder": folder, "scratch": program.scratch.folder, "program": folder / _PROGRAM}
    command: list[str] = []
    for word in template.split():
        if word[1:-1] in words:
            command += map(str, words[word[1:-1]])
        else:
            command.append(word.format_map(paths))
    return command


def _compile(program: Program, cancelled: threading.Event) -> str | None:
    """What the compiler says against the solution, or None if there is now a program."""
    language = program.source.language
    for step in language.build:
        command = _command(program, step)
        status, output = _run_tool(program, command, cancelled, compiler=True)
        if status and not re.fullmatch(language.harmless, output):
            if not _ABOUT_THE_CODE.search(output):
                raise could_not_run(command[0], output, program.trust_hint)
            return output
    return None


def _run_tool(
    program: Program, command: Sequence[str], cancelled: threading.Event, *, compiler: bool
) -> tuple[int | None, str]:
    tools = program.tools
    environment = {**program.source.language.environment, **tools.environment}
    access = Access(tools.readable, tools.cache if compiler else ())
    child = Child(command, program.scratch, access, environment, cancelled, compiler=compiler)
    with closing(child):
        child.ask("", _COMPILE_SECONDS)
        while child.listen() is not None:
            pass
        if child.overrun and compiler:
            raise InputError(f"still compiling after {_COMPILE_SECONDS} s")
        return child.status, child.printed


def lines_named(text: str, source: Source) -> list[int]:
    """The user's lines that a stack trace or a compiler's message names, in its order."""
    numbers = (int(number) - source.language.added_lines for _, number in _PLACE.findall(text))
    last = source.text.count("\n") + 1
    return [number for number in dict.fromkeys(numbers) if 0 < number <= last]


def lines_at_addresses(text: str, program: Program, cancelled: threading.Event) -> list[int]:
    """The user's lines in the first stack of a sanitizer's report that has any."""
    symbolizer = program.tools.words.get("symbolizer")
    for stack in text.split(" #0 ")[1:4] if symbolizer else ():
        addresses = re.findall(rf"{_PROGRAM}\+(0x[0-9a-f]+)", stack)[:_MAX_FRAMES]
        command = [*map(str, symbolizer or ()), "-i", "-e", _PROGRAM, *dict.fromkeys(addresses)]
        named = _run_tool(program, command, cancelled, compiler=False)[1] if addresses else ""
        if lines := lines_named(named, program.source):
            return lines
    return []


def _message(source: Source, output: str, folder: Path) -> list[str]:
    def renumbered(place: re.Match[str]) -> str:
        own = lines_named(place[0], source)  # any other line is one that the judge added
        return f"solution.x{place[1]}{own[0]}" if own else f"driver{place[1]}{place[2]}"

    for prefix in (os.path.realpath(folder), folder):
        output = output.replace(f"{prefix}{os.sep}", "")
    text = re.sub(
        r"(?:\./)?\bsolution\.\w+(?=:|\(\d)", lambda _: source.name, _PLACE.sub(renumbered, output)
    )
    text = re.sub(r"(?:\./)?\bhelper\d+\.", "", text)
    lines = [line for line in text.strip().splitlines() if not _DRIVER_NOISE.match(line)]
    if len(lines) > _MAX_MESSAGE_LINES:
        lines[_MAX_MESSAGE_LINES:] = [f"and {len(lines) - _MAX_MESSAGE_LINES} more lines"]
    while lines and not lines[-1].strip():
        lines.pop()
    if re.search(r"conflicting types|judge_(call|method)|judgeDriver", output) or not lines_named(
        output, source
    ):
        lines.append(f"The judge calls {source.language.signature}.")
    return lines
