"""What `sweepcore review` gives other programs: JSON, and a spreadsheet."""

from collections.abc import Sequence
from typing import Any

from sweepcore import formats, study
from sweepcore.study import UNJUDGED, Economy, Review, Statistics, summary_of

_ECONOMY = ("fewest", "idle", "unused_flags", "longer_way")


def document(name: str, report: Review, spent: Economy | None) -> dict[str, Any]:
    game = summary_of(report)
    steps = zip(report.steps, game.times, study.stakes_in(report), strict=True)
    return {
        "file": name,
        "player": game.player,
        "date": game.date and game.date.isoformat(),
        "rows": game.shape[0],
        "cols": game.shape[1],
        "mines": game.mines,
        "result": game.result,
        "won": game.result == "won",
        **(game.figures._asdict() if game.figures else dict.fromkeys(Statistics._fields)),
        "clicks": game.clicks and game.clicks._asdict(),
        **{part: spent and getattr(spent, part) for part in _ECONOMY},
        "luck": report.luck,
        "help": game.assistance._asdict(),
        "ending": str(report),
        "steps": [
            step._asdict()
            | {"move": step.move._asdict(), "time": time, "stakes": stakes and stakes._asdict()}
            for step, time, stakes in steps
        ],
    }


def spreadsheet(rows: Sequence[dict[str, Any]]) -> bytes:
    return formats.write_spreadsheet([rows[0], *(row.values() for row in rows)])


def spreadsheet_row(name: str, report: Review, spent: Economy | None) -> dict[str, Any]:
    """Each cell holds one number, since a spreadsheet would take a 3BV of "2/11" for a date."""
    game = summary_of(report)
    verdicts = [step.verdict for step in report.steps]
    cells = {
        "date": game.date and game.date.replace(tzinfo=None, microsecond=0),
        "player": game.player,
        "rows": game.shape[0],
        "cols": game.shape[1],
        "mines": game.mines,
        "result": game.result,
        **(game.figures._asdict() if game.figures else dict.fromkeys(Statistics._fields)),
        "clicks": spent and spent.clicks,
        **{part: spent and getattr(spent, part) for part in _ECONOMY},
        "forced_guesses": verdicts.count("guess"),
        "needless_guesses": verdicts.count("needless-guess"),
        "unjudged": sum(verdict in UNJUDGED for verdict in verdicts),
        "luck": report.luck,
        "lost_by": verdicts[-1] if verdicts and game.result == "lost" else None,
        "help": str(game.assistance),
        "file": name,
    }
    return {key: round(one, 4) if isinstance(one, float) else one for key, one in cells.items()}
